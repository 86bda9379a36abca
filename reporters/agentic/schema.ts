import { z } from 'zod'
import { agenticPlanSchema, armSchema, plannedTaskSchema } from '../../specs/agentic/plan-schema.ts'
import { probeSchema } from '../../setup/stacks/probe.ts'
import { ownAgentSchema } from '../../setup/agents/player.ts'
import { added } from '../added.ts'
import { runHeaderSchema, stampSchema } from '../run-header.ts'
import { intervalSchema } from '../statistics/interval.ts'
import { outcomeSchema } from '../story.ts'
import { byAbilitySchema, bySetSchema } from './breakdown.ts'
import { comparisonSchema, standingSchema } from './comparisons.ts'
import { aggregatesSchema, perMetric } from './metrics.ts'
import { projectionsSchema } from './projections.ts'
import { clientTokensSchema, runDetailSchema } from './record.ts'
import { tallySchema } from './tally.ts'
import { visionSchema } from './vision.ts'

const arm = armSchema.extend({ stack: z.string().nullable().describe('Null for an agent that brings its own browser') })
const cellRef = armSchema.extend({ task: z.string(), run: z.number() })
const median = (): z.ZodType<number | null> => added(z.number())

const harnessSchema = runHeaderSchema.extend({
  tokenizer: z.string(),
  image_token_formula: z.string(),
  prompt_template: z.string(),
  prompt_identity_verified: z.boolean(),
  prompt_mismatches: z.array(cellRef.extend({ prompt_sha256: z.string(), expected_sha256: z.string() })),
  whole_task_sets: z.boolean().describe('False if single tasks were picked by id'),
  skipped_tasks: agenticPlanSchema.shape.skipped_tasks,
  skipped_arms: agenticPlanSchema.shape.skipped_arms,
  harness_errors: z.array(cellRef.extend({ detail: z.string() })),
  not_learned: z
    .array(cellRef.extend({ detail: z.string() }))
    .default([])
    .describe('Cells lost to something that wirebench could not learn of a stack. They are in no rate'),
  notes: z.array(z.string()),
})

const baselineSchema = arm.extend({
  stack: z.string(),
  tool_count: z.number().nullable(),
  tools_list_tokens: z.number().nullable().describe('Of a command line: its one tool, and its skill'),
  outcome: outcomeSchema
    .nullable()
    .describe('Of the no-op prompt. Null for an agent with no model, which is not asked'),
  client_tokens: clientTokensSchema.nullable().describe('Of the first request, whatever the model then did'),
  client_tokens_without_stack: clientTokensSchema.nullable(),
  connection_tokens: z.number().nullable().describe('Input and cached tokens with the stack, less those with none'),
  evidence: z.array(z.object({ path: z.string(), sha256: z.string() })),
})

export const agenticSchema = stampSchema.extend({
  sample: z.boolean().describe('A reduced run for development, never a release measurement'),
  efficiency_basis: z.literal('correct_runs_only'),
  cost: z.null(),
  cost_note: z.string(),
  not_benchmarkable: z.array(z.object({ id: z.string(), reason: z.string() })),
  harness: harnessSchema,
  agents: z.array(
    z.object({ id: z.string(), version: z.string(), own: added(ownAgentSchema).describe('Null for a built-in agent') }),
  ),
  stacks: z.array(
    probeSchema.extend({
      tool_count: z.number().nullable(),
      tools_list_tokens: z.number().nullable(),
      unused_tools: added(z.array(z.string())).describe('Those that no cell of this run called'),
    }),
  ),
  tasks: z.array(
    plannedTaskSchema.extend({
      prompt_sha256: z.string(),
      any_stack_correct: z.boolean(),
      solved_by_any_stack: z.boolean(),
      solved_by: z.array(z.string()).describe('The stacks with at least one correct run'),
      vision: visionSchema,
    }),
  ),
  baseline: z.array(baselineSchema),
  summary: z
    .array(
      arm.extend({
        scripted: z.boolean(),
        unseen: runDetailSchema.shape.unseen,
        ...tallySchema.shape,
        ...standingSchema.shape,
        ...perMetric('_median_correct_runs', median),
        ...perMetric('_median_all_runs', median),
      }),
    )
    .describe('Model arms and then scripted arms, each by correct_rate'),
  by_set: added(z.array(bySetSchema)).describe("Each arm's correct runs in each set of tasks"),
  by_ability: added(z.array(byAbilitySchema)).describe(
    "Each arm's correct runs of the tasks that need an ability. Those that guessing can pass count for playbooks only",
  ),
  comparisons: z.array(comparisonSchema).describe('Each pair of stacks under one agent and model, paired by task'),
  resolution: z
    .string()
    .nullable()
    .describe('In a sentence, what difference in correctness this run could have missed'),
  projections: projectionsSchema.nullable(),
  results: z.array(
    arm.extend({
      task: z.string(),
      scripted: z.boolean(),
      ...tallySchema.shape,
      correct_interval: intervalSchema.nullable().describe("Wilson's, for this one task"),
      correct_runs: aggregatesSchema,
      all_runs: aggregatesSchema,
      vision: visionSchema.nullable().describe('Null for an agent that brings its own browser'),
      run_details: z.array(runDetailSchema),
    }),
  ),
  vision: z.object({
    claim: z.string(),
    by_stack: z.record(z.string(), visionSchema),
    by_agent_stack: z.record(z.string(), visionSchema).describe('By "agent/stack"'),
  }),
})

export type AgenticDocument = z.infer<typeof agenticSchema>
