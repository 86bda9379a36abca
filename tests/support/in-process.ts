import { AsyncLocalStorage } from 'node:async_hooks'
import { syncBuiltinESMExports } from 'node:module'
import os from 'node:os'
import { stripVTControlCharacters } from 'node:util'
// Playwright notes the temporary folder when it is loaded, which must not be one run's own.
import 'playwright'
import { exitCodeOf } from '../../cli/commands/suites.ts'
import { beginMeasuring, replayIn } from '../../specs/run/begin.ts'
import { followUp } from '../../specs/run/follow-up.ts'
import { describeResult, publishSuite } from '../../specs/run/publish.ts'
import { replaySuite } from '../../specs/run/replay.ts'
import { openRun } from '../../specs/run/run.ts'
import { SUITES } from '../../specs/suites.ts'

// A run gets its own temporary folder, as a command does from TMPDIR, so that what it leaves behind can be found.
export const ownTmp = new AsyncLocalStorage()
const { tmpdir } = os
os.tmpdir = () => ownTmp.getStore() ?? tmpdir()
syncBuiltinESMExports()

/**
 * Plans, measures and publishes a suite as its command does, with no process and no Vitest of its own. Gives the suite's
 * result, the lines that planning printed, and the command's `exitCode` and text (`all`) but for its progress. The report is
 * drawn only if it is asked for.
 */
export function runInProcess(id, settings, { tmp, report = false, signal = new AbortController().signal } = {}) {
  return ownTmp.run(tmp, async () => {
    const suite = SUITES.find((candidate) => candidate.id === id)
    const lines = []
    const stored = replayIn(settings)
    const result = stored ? await replaySuite(suite, stored) : await measure(suite, settings, signal, lines)
    if (report) await followUp(result, settings)
    const all = stripVTControlCharacters([...lines, describeResult(result)].join('\n'))
    return { ...result, lines, all, exitCode: exitCodeOf(result, settings.strict) }
  })
}

async function measure(suite, settings, signal, lines) {
  const context = await beginMeasuring(suite, settings, false, (line) => lines.push(line))
  const run = await openRun(suite, context, settings)
  const outcomes = []
  try {
    for (const cell of run.blocks.flat()) outcomes.push(await run.take(cell, signal))
  } finally {
    await run.close()
  }
  return publishSuite(suite, context, outcomes)
}
