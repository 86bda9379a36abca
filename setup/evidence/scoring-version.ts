import { z } from 'zod'

/**
 * Rises when the same evidence would be scored otherwise. Every earlier version stays runnable, since `verify` checks a
 * folder by the rules that wrote it.
 *
 * Version 2 projects costs from task tokens, and looks for the answer in all that was handed back. No error's wording
 * decides an outcome, and a scripted cell whose witnesses disagree is a harness error. It reads scales, spelled numbers
 * and more marks, fails bounds and hedges, and marks unsure runs. A family of tasks is one unit, and times pair only
 * between stacks that start alike. It adds gates for evidence, load and witnesses. An empty font list is no fingerprint.
 */
export const SCORING_VERSION = 2

export const scoringVersionSchema = z
  .int()
  .min(1)
  .default(1)
  .describe('The rules by which the evidence was scored. It rises when the same evidence would be scored otherwise')
