import { z } from 'zod'

/** Why a cell ended without an answer to grade. */
export const stopSchema = z.object({
  outcome: z.enum(['harness_error', 'timeout', 'blocked', 'gave_up']),
  reason: z.string(),
  detail: z.string(),
})

export type Stop = z.infer<typeof stopSchema>
