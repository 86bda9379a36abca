import { messageOf, UsageError } from '../../setup/base/usage-error.ts'
import type { Settings } from '../../setup/config/load.ts'
import { lockOutput } from '../../setup/evidence/output-lock.ts'
import { hearInterrupts, INTERRUPTED, onInterrupt } from '../../setup/process/interrupts.ts'
import { beginMeasuring } from './begin.ts'
import { conclude, type Ending } from './conclude.ts'
import type { CellOutcome, RunContext } from './context.ts'
import { eachBlock } from './each-block.ts'
import { Progress, STOPPING } from './progress.ts'
import type { SuiteResult } from './publish.ts'
import { openRun } from './run.ts'
import type { Suite } from './suite.ts'

/** Plans, measures and publishes a suite in this process, as the conductor and the suite's spec do under Vitest, whose start would double a command's cost. */
export async function measureSuite(suite: Suite, settings: Settings): Promise<SuiteResult> {
  const interrupt = new AbortController()
  const { signal } = interrupt
  let context: RunContext | undefined
  const stopListening = onInterrupt(() => {
    if (!context) return false
    console.error(STOPPING)
    interrupt.abort(new Error('interrupted'))
    return true
  })
  const unlock = lockOutput(settings.outputDir)
  const ending: Omit<Ending, 'interrupted'> = { outcomes: [], startErrors: [], strayErrors: [] }
  const noteStray = (error: unknown): void => void ending.strayErrors.push(settings.secrets.redact(messageOf(error)))
  try {
    context = await beginMeasuring(suite, settings, false, console.log).catch((error: unknown) => {
      throw error instanceof UsageError ? error : new Error(`The run could not start: ${messageOf(error)}`)
    })
    process.on('uncaughtException', noteStray)
    await takeAll({ suite, context, settings, signal }, ending.outcomes).catch((error: unknown) =>
      ending.startErrors.push(settings.secrets.redact(messageOf(error))),
    )
    await hearInterrupts()
    const result = await conclude(suite, context, settings, { ...ending, interrupted: signal.aborted })
    await hearInterrupts()
    if (signal.aborted) process.exitCode = INTERRUPTED
    return result
  } finally {
    process.off('uncaughtException', noteStray)
    unlock()
    // The echo of a Ctrl-C that was heard must not end the process before it has printed its result.
    if (!signal.aborted) stopListening()
  }
}

interface Job {
  suite: Suite
  context: RunContext
  settings: Settings
  signal: AbortSignal
}

async function takeAll({ suite, context, settings, signal }: Job, outcomes: CellOutcome[]): Promise<void> {
  const run = await openRun(suite, context, settings)
  const { scorer } = await suite.scorer()
  const progress = new Progress()
  progress.add(run.blocks.flat().length)
  await eachBlock(run.blocks, suite.reads.includes('jobs') ? settings.jobs : 1, async (block) => {
    for (const cell of block) {
      if (signal.aborted) return
      const startedAt = performance.now()
      // A signal of its own, so that what listens to it ends with the cell.
      const taken = await run.take(cell, AbortSignal.any([signal]))
      outcomes.push(taken)
      if (taken.stopped !== undefined) continue
      const line = progress.lineFor(taken, {
        name: [block[0]?.heading ?? [], cell.title].flat().join(' > '),
        passed: taken.record !== undefined && scorer.passes(taken.record, run.plan),
        took: performance.now() - startedAt,
      })
      if (line) console.log(line)
    }
  }).finally(() => run.close())
}
