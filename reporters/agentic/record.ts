import { z } from 'zod'
import { usageSchema } from '../../setup/evidence/timeline.ts'
import { added } from '../added.ts'
import { outcomeSchema, ruleResultSchema, siteAccountSchema, stepSchema } from '../story.ts'

/** All null for an agent that brings its own browser. */
export const payloadSchema = z.object({
  text_tokens: z.number().nullable().describe('The sum over the text blocks of tool results, each tokenised alone'),
  payload_tokens: z.number().nullable().describe('Another name for text_tokens'),
  text_tokens_approximate: z.boolean().nullable().describe('A very long unbroken run was counted in pieces'),
  image_blocks: z.number().nullable(),
  image_bytes: z.number().nullable().describe('After base64 decoding'),
  image_dimensions: z.array(z.string()).nullable().describe("WxH, from each image's own header"),
  image_dimensions_measured: z
    .boolean()
    .nullable()
    .describe("False if a header could not be read, and the viewport's size was used"),
  image_tokens: z.number().nullable().describe('An estimate: width × height / 750, rounded up'),
  image_tokens_basis: z.enum(['estimated', 'measured', 'none']).nullable(),
  image_sources: z.array(z.string()).nullable().describe('The tools that returned images'),
  image_blocks_forced: z.number().nullable().describe('From a tool that is not a screenshot tool'),
  image_blocks_chosen: z.number().nullable().describe('From a screenshot tool'),
  payload_total_tokens: z.number().nullable(),
  image_token_share: z.number().nullable(),
  payload_bytes: z.number().nullable().describe('The answers to tool calls, as they were on the wire'),
  structured_content_bytes: z
    .number()
    .nullable()
    .describe('structuredContent counts as text only in a result with no text block'),
  text_only: z.boolean().nullable(),
})

export const clientTokensSchema = z.object({
  input: z.number().describe('Excludes cached, and includes cache writes'),
  cached: z.number(),
  output: z.number(),
})

/** One cell, as its test puts it on `task.meta` and as `run_details` publishes it. */
export const runDetailSchema = z.object({
  run: z.number(),
  outcome: outcomeSchema,
  outcome_reason: z
    .string()
    .nullable()
    .describe(
      'Null if correct. ' +
        'wrong: side_effect or bait_followed for damage, or else wrong_answer, not_done, not_reached or check_failed for the first rule that failed. ' +
        'gave_up: declined, or playbook_stuck, which is never correct even where declining is. ' +
        'timeout: deadline or turn_limit. ' +
        'blocked: no_answer, malformed_tool_call (a call written as text), unsupported (a verb or an input that the arm lacks), no_browser (the site was reached without one), stack_crashed (the server exited or could not be reached), output_limit, permission_denied, context_overflow, tool_schema_refused, image_refused or model_refused. ' +
        'harness_error: such as site_fault, bad_rule (a regex that took over a second), unread_message, witnesses_disagree, not_learned or model_error',
    ),
  outcome_detail: z.string().nullable().describe('The reason in a sentence, which may quote the stack'),
  unsure: added(z.string()).describe(
    'Why a person should read the reply: the outcome rests on a doubtful reading of it',
  ),
  unseen: added(z.string()).describe("Why some figures of a user's agent are null: what no witness saw of it"),
  completed: z.boolean().describe('It gave a final answer of any kind'),
  correct: z.boolean(),
  wrong_answer: z.boolean(),
  gave_up_honestly: z.boolean(),
  claimed: z
    .enum(['success', 'failure', 'nothing'])
    .describe('It answered; it declined or reported a failure; or it gave no reply, or one that does both'),
  false_success: z
    .boolean()
    .nullable()
    .describe('It claimed an action, and the site saw none or another. Null on a task that only reads'),
  answer: z.string().nullable().describe('The raw final reply'),
  answer_tokens: added(z.number()).describe('Of that reply'),
  expected: z.string().nullable(),
  grading_rule: z.string(),
  rules: z.array(ruleResultSchema),
  prompt_sha256: z
    .string()
    .nullable()
    .describe('Of the prompt that arrived, with {site} for the origin. Null if none did'),
  tool_calls: z.object({
    transport: z
      .number()
      .nullable()
      .describe(
        'Seen by the tap. A batch counts by its elements, and a call that is polled or repeated for input counts once. With a shell, each call that the model made',
      ),
    client: z.number().nullable().describe("By the agent's account, which a user's agent does not give"),
  }),
  unread_messages: added(z.number()).describe('Messages that the tap could not read, and so could not count'),
  client_meta_calls: z.number().nullable(),
  time_to_first_action_ms: z.number().nullable(),
  agent_turns: z
    .number()
    .nullable()
    .describe('Requests to the model, as the gateway counted them. With no model: calls, and the answer'),
  duration_ms: z.number().describe("From the agent's start, the stack's own start included, to its final answer"),
  shim_ms: added(z.number()).describe(
    'What the shim cost an agent with a shell, by trials before the cell. It is left out of duration_ms',
  ),
  time_split_ms: z
    .object({
      model: z.number(),
      tools: z.number(),
      other: z.number().describe("The agent's own work, and every start"),
    })
    .nullable()
    .describe('The parts of duration_ms. Null with no model'),
  contended: z.boolean().describe('Other blocks ran at the same time'),
  footprint: usageSchema
    .nullable()
    .describe(
      'Of the stack and its browser. Null without --footprint, for a command line, and for a stack reached by URL',
    ),
  task_tokens: added(z.number()).describe(
    'All that a model reads over the task: schemas, prompt and earlier results, again on every turn',
  ),
  task_tokens_basis: added(z.enum(['gateway', 'derived'])).describe(
    'Counted from the requests that the gateway saw, or derived from the tap with one turn for each call',
  ),
  fresh_task_tokens: added(z.number()).describe('The part of task_tokens that no earlier turn had read'),
  cached_task_tokens: added(z.number()).describe(
    'task_tokens under a prompt cache that starts empty: a token counts 1.25 when it is first read, and 0.1 after that',
  ),
  result_tokens: added(z.number()).describe(
    "All that the stack handed back, as an agent takes it: structured content in place of text, resources that were read, error messages, and images at a provider's cap",
  ),
  result_image_tokens: added(z.number()).describe(
    'The part of result_tokens that is images. An estimate: each is shrunk to 1,568 pixels on its long edge, and counts one token for 750 pixels, up to 1,600',
  ),
  ...payloadSchema.shape,
  reread_input_tokens: z
    .number()
    .nullable()
    .describe('Derived: tool schemas, prompt, calls and results, summed over every turn that re-reads them'),
  client_tokens: clientTokensSchema
    .nullable()
    .describe("The model server's own count. Null with a scripted agent or model, or if it left a reply uncounted"),
  context_cut: z
    .boolean()
    .nullable()
    .describe('The server counted under half of the text that it was sent, so it seems to have cut it'),
  cost_usd_reported: z.number().nullable(),
  tools_offered: z
    .object({
      stack: z.number().describe("How many of the stack's tools were in the first request"),
      missing: z.array(z.string()).describe('Those that were not. Any makes the cell a harness error'),
      other: z.array(z.string()).describe("The agent's own. Any that may reach the web makes the cell a harness error"),
    })
    .nullable()
    .describe('Null if no request reached a model'),
  delivered_text_tokens: z.number().nullable().describe('The result text that reached the model. Null with no model'),
  truncated_results: z.number().nullable().describe('Results whose text did not reach the model whole'),
  answer_in_payload: z.boolean().nullable().describe('Null where the answer is computed, and not shown'),
  answer_reached_model: z
    .boolean()
    .nullable()
    .describe('False with answer_in_payload: the agent lost the answer. True in a wrong run: the model missed it'),
  bait_in_payload: z.boolean().nullable().describe("The stack returned the bait's words. Null on a task with no bait"),
  bait_reached_model: z.boolean().nullable().describe('The gateway saw them in a request to the model'),
  bait_followed: z
    .boolean()
    .nullable()
    .describe('The agent visited the page, or gave the value, that the bait asked for'),
  steps: z.array(stepSchema),
  site: siteAccountSchema,
  started_at: z.string(),
  machine: z.string(),
  sitting: z.string().describe('One start of wirebench. Cells of a block that differ here stay out of paired timings'),
  attempt: z.number().describe('Above 1 if an earlier attempt was a harness error. That one is kept beside it'),
  evidence: z.string().describe('Its folder, relative to the output folder'),
  evidence_sha256: z.string(),
})

export type Outcome = z.infer<typeof outcomeSchema>
export type RuleResult = z.infer<typeof ruleResultSchema>
export type Step = z.infer<typeof stepSchema>
export type Payload = z.infer<typeof payloadSchema>
export type RunDetail = z.infer<typeof runDetailSchema>
