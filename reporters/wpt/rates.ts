import { mean } from 'simple-statistics'
import { percent } from '../report/figures.ts'
import type { Trials } from '../statistics/rates.ts'
import { count, plural } from '../terminal.ts'
import type { Rate, WptDocument, WptResult } from './schema.ts'

/** A browser that stops early declares fewer subtests, so only a test that ended well earns a share. */
export function subtestsOf({ status, subtests, subtests_passed }: WptResult): Trials {
  return { passes: status === 'OK' ? subtests_passed : 0, runs: Math.max(subtests, 1) }
}

export function ratesOf(results: WptResult[]): Rate[] {
  const counted = results.filter(({ passed }) => passed !== null)
  const folders = [...Map.groupBy(counted, ({ test }) => test.split('/')[0] ?? ''), [null, counted] as const]
  return folders.flatMap(([folder, inFolder]) =>
    Array.from(
      Map.groupBy(inFolder, ({ browser }) => browser),
      ([browser, own]) => ({
        folder,
        browser,
        tests: own.length,
        passed: own.filter(({ passed }) => passed).length,
        subtest_rate: mean(own.map(subtestsOf).map(({ passes, runs }) => passes / runs)),
      }),
    ),
  )
}

/** A row for each folder, and a column for each browser. */
export function rateTable({ rates }: WptDocument): { browsers: string[]; rows: [string, (Rate | undefined)[]][] } {
  const browsers = [...new Set(rates.map(({ browser }) => browser))]
  const rows = [...Map.groupBy(rates, ({ folder }) => folder ?? 'All')]
  return {
    browsers,
    rows: rows.map(([folder, own]) => [folder, browsers.map((id) => own.find(({ browser }) => browser === id))]),
  }
}

export function describePasses({ passed, tests }: Rate): string {
  return `${count(passed)} of ${count(tests)} (${percent(passed / tests)})`
}

export function describeLeftOut({ skipped, results, browsers }: WptDocument): string[] {
  return [
    ...[...Map.groupBy(skipped, ({ reason }) => reason)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([reason, { length }]) => `A test is skipped for every browser if ${reason}: ${plural(length, 'test')}.`),
    ...browsers.flatMap(({ id, reason }) => (reason ? `The browser ${id}: ${reason}.` : [])),
    ...results.flatMap(({ test, browser, not_run }) => (not_run ? `${test} on ${browser}: ${not_run}.` : [])),
  ]
}
