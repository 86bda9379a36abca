import { readdirSync, statSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { messageOf } from '../../setup/base/usage-error.ts'
import { cellDir, lastAttempt } from '../../setup/evidence/cell-folder.ts'
import { ownBlocks, readRun } from '../../setup/evidence/run-folder.ts'
import { ownModule } from '../../setup/process/own-files.ts'
import type { CellOutcome, RunContext } from './context.ts'
import { openRun } from './run.ts'
import { takeShare } from './share.ts'
import type { Suite } from './suite.ts'

/** A thread takes about as long to start as this much evidence takes to score. */
const BYTES_FOR_A_THREAD = 3e6

/**
 * Scores every cell of a stored run, in no set order. This thread takes its share, and by default has as many helpers as
 * the cores and the size of the evidence can use. Each thread holds one cell's evidence at a time.
 */
export async function scoreAll(suite: Suite, context: RunContext, helpers?: number): Promise<CellOutcome[]> {
  const { blocks, shard } = readRun(context.runDir).plan
  const cells = ownBlocks(blocks, shard).flat()
  const taken = new Int32Array(new SharedArrayBuffer(4))
  const outcomes: CellOutcome[] = []
  const done = Promise.withResolvers<void>()
  const keep = (outcome: CellOutcome): void => {
    if (outcomes.push(outcome) === cells.length) done.resolve()
  }
  const fail = (reason: string): void => done.reject(new Error(`A thread that scores cells failed: ${reason}`))
  const threads = Array.from({ length: helpers ?? helpersFor(context.runDir, cells) }, () =>
    new Worker(ownModule('specs/run/replay-thread'), { workerData: { context, taken }, execArgv: [] })
      .on('message', keep)
      .on('error', (error) => fail(messageOf(error)))
      .on('exit', (code) => code === 0 || fail(`it ended with code ${code}`)),
  )
  try {
    const own = openRun(suite, context).then((run) => takeShare(run, taken, keep))
    await Promise.all([own, cells.length > 0 && done.promise])
    return outcomes
  } finally {
    Atomics.store(taken, 0, cells.length)
    for (const thread of threads) void thread.removeAllListeners('exit').terminate()
  }
}

function helpersFor(runDir: string, cells: string[]): number {
  const most = Math.min(availableParallelism(), cells.length) - 1
  let bytes = 0
  for (const cell of cells) {
    if (bytes >= most * BYTES_FOR_A_THREAD) return most
    const dir = join(cellDir(runDir, cell), String(lastAttempt(runDir, cell)))
    if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) continue
    for (const name of readdirSync(dir)) bytes += statSync(join(dir, name), { throwIfNoEntry: false })?.size ?? 0
  }
  return Math.min(most, Math.floor(bytes / BYTES_FOR_A_THREAD))
}
