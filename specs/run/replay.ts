import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import type { Settings } from '../../setup/config/load.ts'
import { ownModule } from '../../setup/process/own-files.ts'
import { beginReplay, type StoredRun } from './begin.ts'
import type { CellOutcome, RunContext } from './context.ts'
import { followUp } from './follow-up.ts'
import { publishSuite, type SuiteResult } from './publish.ts'
import { openRun } from './run.ts'
import { takeShare } from './share.ts'
import type { Suite } from './suite.ts'

/** A thread takes about as long to start as this many cells take to score. */
const CELLS_FOR_A_THREAD = 40

/** Scores a stored run on all cores, and publishes it. No assertion decides what is published, so this needs no Vitest. */
export async function replaySuite(suite: Suite, stored: StoredRun): Promise<SuiteResult> {
  const context = beginReplay(suite, stored, false)
  return publishSuite(suite, context, await scoreAll(suite, context))
}

/** Replays a run in its own output folder, and rebuilds the report. With settings, it uploads if those ask for it. */
export async function republish(
  suite: Suite,
  outputDir: string,
  run: string,
  settings?: Settings,
): Promise<SuiteResult> {
  const result = await replaySuite(suite, { outputDir, run, publishTo: outputDir, tokenCache: 'write' })
  await followUp(result, settings)
  return result
}

async function scoreAll(suite: Suite, context: RunContext): Promise<CellOutcome[]> {
  const run = await openRun(suite, context)
  const cells = run.blocks.flat().length
  const taken = new Int32Array(new SharedArrayBuffer(4))
  const outcomes: CellOutcome[] = []
  const done = Promise.withResolvers<void>()
  const keep = (outcome: CellOutcome): void => {
    if (outcomes.push(outcome) === cells) done.resolve()
  }
  const threads = Array.from(
    { length: Math.min(availableParallelism() - 1, Math.floor(cells / CELLS_FOR_A_THREAD)) },
    () =>
      new Worker(ownModule('specs/run/replay-thread'), { workerData: { context, taken }, execArgv: [] })
        .on('message', keep)
        .on('error', done.reject),
  )
  try {
    await Promise.all([takeShare(run, taken, keep), cells > 0 && done.promise])
    return outcomes
  } finally {
    for (const thread of threads) void thread.terminate()
  }
}
