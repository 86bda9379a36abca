import type { Benchmark, Concurrency, Level } from '../bench/schema.ts'

/** Those readers know Owl by this id, and as the one arm whose phases are those of a context. */
const OWL = 'owl'

export function oldBrowsers({ process, context }: Benchmark['lifecycle']): Benchmark['browsers'] {
  const arms = [...(process?.arms ?? []), ...(context?.arms.filter(({ id }) => id === OWL) ?? [])]
  // They take a missing arm for one that failed, and would trip over a null.
  const timed = arms.filter(({ completed }) => completed > 0)
  return Object.fromEntries(
    timed.map(({ id, completed, errors, phases, raw_ms }) => [id, { completed, errors, ...phases, raw_ms }]),
  )
}

export function oldLevels(results: Level[]): Concurrency['browsers'] {
  const browsers: Concurrency['browsers'] = {}
  for (const { kind, id, sessions, succeeded, failed, total_time_ms, avg_ms } of results) {
    if (kind !== (id === OWL ? 'context' : 'process')) continue
    if (succeeded === null || failed === null || total_time_ms === null) continue
    const row = {
      sessions,
      succeeded,
      failed,
      total_time_ms,
      [id === OWL ? 'avg_create_ms' : 'avg_launch_ms']: avg_ms.start ?? null,
      avg_navigate_ms: avg_ms.navigation ?? null,
      avg_screenshot_ms: avg_ms.screenshot ?? null,
    }
    browsers[id] = [...(browsers[id] ?? []), row]
  }
  return browsers
}
