import { setImmediate } from 'node:timers/promises'
import type { CellOutcome } from './context.ts'
import type { Run } from './run.ts'
import type { PlannedCell } from './suite.ts'

/** Takes cells until none is left. `taken` counts those that any thread has begun. */
export async function takeShare(
  run: Run<unknown, PlannedCell, unknown>,
  taken: Int32Array,
  keep: (outcome: CellOutcome) => void,
): Promise<void> {
  const cells = run.blocks.flat()
  const { signal } = new AbortController()
  for (let cell; (cell = cells[Atomics.add(taken, 0, 1)]);) {
    keep(await run.take(cell, signal))
    // Scoring never waits, so only here are Ctrl-C and the other threads heard.
    await setImmediate()
  }
}
