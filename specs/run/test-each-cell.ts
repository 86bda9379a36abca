import { afterAll, beforeAll, describe, inject, test, type TestContext } from 'vitest'
import { readCell, type StoredCell } from '../../setup/evidence/cell-folder.ts'
import { STOP_SIGNALS } from '../../setup/process/interrupts.ts'
import { loadSettings } from '../settings.ts'
import { openRun } from './run.ts'
import type { PlannedCell, Suite } from './suite.ts'

interface Checks<Plan, Result> {
  /** The cell's assertions. They only read its result, so a red test and a published figure cannot disagree. */
  assert(context: TestContext, result: Result, plan: Plan): void | Promise<void>
  /** How long the cell took when it was measured. */
  time?(result: Result): number
  /** Tells the cell's story where a viewer is attached. */
  annotate?(context: TestContext, result: Result, evidence: StoredCell): Promise<void>
}

/** Makes a test of each cell of the run in hand, which puts the cell's outcome on its meta for the publisher. */
export async function testEachCell<Plan, Cell extends PlannedCell, Result>(
  suite: Suite<Plan, Cell, Result>,
  checks: Checks<Plan, Result>,
): Promise<void> {
  const interrupted = survivedInterrupt()
  const context = inject('run')
  const run = await openRun(suite, context, context.replay ? undefined : await loadSettings())
  afterAll(() => run.close())

  const declare = (cell: Cell): void =>
    test(cell.title, { concurrent: false }, async (own) => {
      const taking = run.take(cell, AbortSignal.any([own.signal, interrupted]))
      // Vitest walks away from a cancelled test and ends its worker, which would cut the cell's tear-down short.
      own.onTestFinished(() => taking.then(() => {}))
      const { record, stopped, error } = Object.assign(own.task.meta, await taking)
      if (stopped !== undefined) own.skip(stopped)
      if (record === undefined) throw new Error(error)
      own.task.meta.measured_ms = checks.time?.(record)
      const evidence = inject('annotate') && checks.annotate && readCell(context.runDir, cell.id)
      if (evidence) await checks.annotate?.(own, record, evidence)
      await checks.assert(own, record, run.plan)
    })

  const turns = new Map<string, Promise<void>>()
  for (const cells of run.blocks) {
    const { heading, occupies } = cells[0] ?? {}
    if (heading === undefined) cells.forEach(declare)
    else {
      describe(heading, { concurrent: suite.reads.includes('jobs') }, () => {
        if (occupies !== undefined) takeTurn(turns, occupies)
        cells.forEach(declare)
      })
    }
  }
}

/** A signal to the process group reaches the worker too, which must live to end its cell. */
function survivedInterrupt(): AbortSignal {
  const interrupt = new AbortController()
  const stop = (): void => interrupt.abort(new Error('interrupted'))
  for (const signal of STOP_SIGNALS) process.on(signal, stop)
  // Vitest ends a worker that is done with SIGTERM.
  afterAll(() => void process.off('SIGTERM', stop))
  return interrupt.signal
}

function takeTurn(turns: Map<string, Promise<void>>, occupied: string): void {
  beforeAll(async () => {
    const before = turns.get(occupied)
    const { promise, resolve } = Promise.withResolvers<void>()
    turns.set(occupied, promise)
    await before
    return () => resolve()
  })
}
