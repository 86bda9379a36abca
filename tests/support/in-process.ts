import { beginMeasuring, replayIn } from '../../specs/run/begin.ts'
import { followUp } from '../../specs/run/follow-up.ts'
import { publishSuite } from '../../specs/run/publish.ts'
import { replaySuite } from '../../specs/run/replay.ts'
import { openRun } from '../../specs/run/run.ts'
import { SUITES } from '../../specs/suites.ts'

/**
 * Plans, measures and publishes a suite as its command does, with no process and no Vitest of its own. Gives the suite's
 * result, and the lines that planning printed. The report is drawn only if it is asked for.
 */
export async function runInProcess(id, settings, { report = false, signal = new AbortController().signal } = {}) {
  const suite = SUITES.find((candidate) => candidate.id === id)
  const lines = []
  const stored = replayIn(settings)
  const result = stored ? await replaySuite(suite, stored) : await measure(suite, settings, signal, lines)
  if (report) await followUp(result, settings)
  return { ...result, lines }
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
