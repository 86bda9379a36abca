import type { RunDetail } from './record.ts'

/**
 * The cell was lost to something that wirebench could not learn of the stack. That is ours, like any harness error, and so
 * is in no rate. But measuring it again would change nothing, and the other cells of the run stand.
 */
export function wasNotLearned({ outcome, outcome_reason }: Pick<RunDetail, 'outcome' | 'outcome_reason'>): boolean {
  return outcome === 'harness_error' && outcome_reason === 'not_learned'
}
