import type { Settings } from '../../setup/config/load.ts'
import { hearInterrupts } from '../../setup/process/interrupts.ts'
import { beginReplay, type StoredRun } from './begin.ts'
import { followUp } from './follow-up.ts'
import { publishSuite, type SuiteResult } from './publish.ts'
import { scoreAll } from './score-all.ts'
import type { Suite } from './suite.ts'

interface Replayed extends SuiteResult {
  /** The cells whose last attempt matched its seal. */
  intact: Set<string>
}

/** Scores a stored run on all cores, and publishes it. No assertion decides what is published, so this needs no Vitest. */
export async function replaySuite(suite: Suite, stored: StoredRun): Promise<Replayed> {
  const context = beginReplay(suite, stored, false)
  const outcomes = await scoreAll(suite, context)
  const result = await publishSuite(suite, context, outcomes)
  await hearInterrupts()
  return { ...result, intact: new Set(outcomes.flatMap(({ cell, source }) => (source === 'stored' ? cell : []))) }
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
