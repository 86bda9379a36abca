// How one run of a task is told, in a suite's own file and in the report's grid.
import { z } from 'zod'
import { fieldsSchema } from '../fixtures/tasks/rules.ts'
import { added } from './added.ts'

export const outcomeSchema = z.enum([
  /** Every rule held. */
  'correct',
  /** The agent did damage, or it answered and a rule failed. */
  'wrong',
  /** The agent declined or reported a failure, or the stack did not show or do what a playbook needs. */
  'gave_up',
  /** Time or turns ran out. */
  'timeout',
  /** The arm could not go on, as when the stack crashed or has no tool for a step, or it gave no answer. */
  'blocked',
  /** wirebench or the model server failed. The cell counts in no rate. */
  'harness_error',
])

const fieldSchema = fieldsSchema.valueType.nullable()

export const ruleResultSchema = z.object({
  kind: z.enum(['answer', 'accepted', 'reached', 'avoided', 'check', 'stored']),
  rule: z.string(),
  held: z.boolean(),
  damage: z.boolean().describe('The agent did something that it should not have, which no answer makes good'),
  expected: z.string(),
  got: z.string(),
  differences: z
    .array(z.object({ change: z.string(), field: z.string(), expected: fieldSchema, got: fieldSchema }))
    .optional()
    .describe('Where the site accepted a change of the right name with other fields'),
})

export const stepSchema = z.object({
  tool: z.string(),
  arguments: z.string().describe('The start of their JSON. The evidence has all of it'),
  argument_tokens: z.number(),
  at_ms: z.number(),
  duration_ms: z.number().nullable(),
  status: z.enum(['ok', 'tool_error', 'rpc_error', 'unanswered']),
  error: z.string().nullable(),
  bytes: z.number(),
  text_tokens: z.number(),
  image_tokens: z.number(),
  result_tokens: added(z.number()).describe('With any resource that was read before the next call'),
  result: added(z.string()).describe(
    "The start of its text, ending in … if there was more. Null on a user's own task, whose pages stay in the evidence",
  ),
})

export const siteAccountSchema = z.object({
  requests: z.number(),
  stray_requests: z.number(),
  last_requests: added(z.array(z.string())).describe(
    'Method, path and status. Pictures, scripts and styles are left out',
  ),
  actions: z.array(
    z.object({
      at_ms: z.number(),
      kind: z.enum(['mark', 'accepted', 'rejected']),
      name: z.string(),
      fields: fieldsSchema.nullable(),
      reason: z.string().nullable(),
    }),
  ),
})
