import type { EngineResult } from '../../../reporters/engines/schema.ts'

/** A cell's results in a few words. One in which nothing was run has not passed, and says why. */
export function verdictOf(results: Pick<EngineResult, 'case' | 'passed' | 'not_run'>[]): string {
  const failed = results.filter(({ passed }) => passed === false).map((result) => result.case)
  if (failed.length > 0) return `failed: ${failed.join(', ')}`
  return results.some(({ passed }) => passed) ? 'passed' : `not run: ${results[0]?.not_run}`
}
