import { plural } from '../terminal.ts'
import type { EngineResult, EnginesDocument } from './schema.ts'

export interface Tally {
  passed: number
  /** Cases that were run. */
  of: number
}

export function measuredBrowsers({ results }: EnginesDocument): string[] {
  return [...new Set(results.map(({ browser }) => browser))]
}

export function tally(results: EngineResult[], browser: string, group?: EngineResult['group']): Tally {
  const run = results.filter(
    (result) => result.browser === browser && result.group === (group ?? result.group) && result.passed !== null,
  )
  return { passed: run.filter(({ passed }) => passed).length, of: run.length }
}

export function describeFailure({ browser, group, case: name, correct, runs, failures }: EngineResult): string {
  return `${browser} · ${group} · ${name}: ${correct} of ${runs} correct (${failures[0]})`
}

/** What a tally leaves out, by reason. Sites that are left out for all have a list of their own. */
export function describeNotRun(results: EngineResult[]): string[] {
  const unrun = results.filter(({ group, not_run }) => not_run !== null && group !== 'sites')
  const lines = Map.groupBy(unrun, ({ browser, group, not_run }) => `${browser} · ${group}: ${not_run}`)
  return Array.from(lines, ([line, own]) => `${line} (${plural(own.length, 'case')})`)
}
