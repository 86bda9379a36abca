import { z } from 'zod'

/** Why a cell ended without an answer to grade. */
export const stopSchema = z.object({
  outcome: z.enum(['harness_error', 'timeout', 'blocked', 'gave_up']),
  reason: z.string(),
  detail: z.string(),
  if_wrong: z.literal(true).optional().describe('The agent did answer, and this stands only if a rule did not hold'),
})

export type Stop = z.infer<typeof stopSchema>
