import type { AgenticDocument } from './schema.ts'

type Arm = Pick<AgenticDocument['summary'][number], 'stack' | `${'' | 'cached_'}task_tokens_median_correct_runs`>

/** A sentence if a prompt cache would put the stacks of one agent and model in another order, and otherwise nothing. */
export function cacheOrderNote(arms: Arm[]): string[] {
  const costs = arms.flatMap(
    ({ stack, task_tokens_median_correct_runs: plain, cached_task_tokens_median_correct_runs: cached }) =>
      plain === null || cached === null ? [] : { stack, plain, cached },
  )
  const swaps = costs.flatMap((one) =>
    costs
      .filter((other) => one.plain > other.plain && one.cached < other.cached)
      .map((other) => `${one.stack} is cheaper than ${other.stack}`),
  )
  return swaps.length > 0 ? [`A prompt cache changes the order: with one, ${swaps.join(', and ')}.`] : []
}
