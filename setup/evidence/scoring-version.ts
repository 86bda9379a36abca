import { z } from 'zod'

/**
 * Rises when the same evidence would be scored otherwise. Every earlier version stays runnable, since `verify` checks a
 * folder by the rules that wrote it. docs/output.md lists what each version corrects.
 */
export const SCORING_VERSION = 2

export const scoringVersionSchema = z
  .int()
  .min(1)
  .default(1)
  .describe('The rules by which the evidence was scored. It rises when the same evidence would be scored otherwise')
