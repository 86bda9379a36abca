import { some } from '../report/wording.ts'
import { stackTitle } from './rows.ts'
import type { AgenticDocument } from './schema.ts'

type Arm = Pick<AgenticDocument['summary'][number], 'stack' | `${'' | 'cached_'}task_tokens_median_correct_runs`>

/** A sentence if a prompt cache would put the stacks of one agent and model in another order, and otherwise nothing. */
export function cacheOrderNote(arms: Arm[]): string[] {
  const costs = arms.flatMap(
    ({ stack, task_tokens_median_correct_runs: plain, cached_task_tokens_median_correct_runs: cached }) =>
      plain === null || cached === null ? [] : { stack, plain, cached },
  )
  const swaps = costs.flatMap((one) => {
    const passed = costs.filter((other) => one.plain > other.plain && one.cached < other.cached)
    return passed.length > 0 ? `${one.stack} is cheaper than ${some(passed.map(stackTitle))}` : []
  })
  return swaps.length > 0 ? [`A prompt cache changes the order: with one, ${swaps.join('; ')}.`] : []
}
