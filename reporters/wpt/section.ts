import { list, notMeasured, percent } from '../report/figures.ts'
import type { Figure, Panel } from '../report/panels.ts'
import type { MakeSection } from '../report/section.ts'
import { clip, some } from '../report/wording.ts'
import { count, plural } from '../terminal.ts'
import { describeLeftOut, describePasses, rateTable } from './rates.ts'
import { type Rate, wptSchema } from './schema.ts'

const MOST_LINES = 20

export const section: MakeSection = (json) => {
  const document = wptSchema.parse(json)
  const { browsers, rows } = rateTable(document)
  const byFolder = (title: string, note: string, figureOf: (rate: Rate) => Figure): Panel => ({
    kind: 'table',
    title,
    note,
    head: ['Folder', ...browsers],
    rows: rows.map(([text, own]) => [{ text }, ...own.map((rate) => (rate ? figureOf(rate) : notMeasured('not run')))]),
  })
  const totals = document.rates.filter(({ folder }) => folder === null)
  const failed = document.results.filter(({ passed }) => passed === false)
  const finding = {
    text: `Web Platform Tests passed: ${some(
      totals.map((rate) => `${describePasses(rate)} on ${rate.browser}`),
      9,
    )}.`,
    limit: `Only this checkout's tests count, each run once, with ${plural(document.skipped.length, 'test')} skipped. They say little of what an agent can do.`,
  }
  return {
    title: 'Web Platform Tests',
    about: 'How much of the web platform does each browser get right?',
    runs: [document.harness],
    harnessErrors: [],
    skipped: document.browsers.filter(({ configured, skipped }) => configured && skipped).map(({ id }) => id),
    findings: totals.length > 0 ? [finding] : [],
    lines: [],
    scorecards: [],
    blocks: [
      byFolder('Tests passed', 'A test passes only if it ends well and every subtest passes.', (rate) => ({
        text: describePasses(rate),
        value: rate.passed / rate.tests,
      })),
      byFolder(
        'Subtest rate',
        "The mean of each test's share of passing subtests. A test that errs or runs out of time counts as 0.",
        ({ subtest_rate }) => ({ text: percent(subtest_rate), value: subtest_rate }),
      ),
      ...list(
        'Failures',
        bounded(failed.map(({ test, browser, failures }) => `${test} on ${browser}: ${failures[0]}`)),
      ),
      ...list('Left out', bounded(describeLeftOut(document))),
    ],
  }
}

function bounded(lines: string[]): string[] {
  const more = lines.length > MOST_LINES ? [`…and ${count(lines.length - MOST_LINES)} more in wpt.json.`] : []
  return [...lines.slice(0, MOST_LINES).map((line) => clip(line, 240)), ...more]
}
