import { listed } from '../../setup/base/usage-error.ts'
import { wptPlanSchema } from '../../specs/wpt/plan-schema.ts'
import type { SideOf } from '../compare/side.ts'
import { readPublished } from '../published.ts'
import type { Publish } from '../publisher.ts'
import { runHeader, stamp } from '../run-header.ts'
import { plain, table } from '../terminal.ts'
import { describeLeftOut, describePasses, ratesOf, rateTable, subtestsOf } from './rates.ts'
import { type WptDocument, wptResultSchema, wptSchema } from './schema.ts'

export { wptSchema as schema } from './schema.ts'
export { section } from './section.ts'

export const publish: Publish = (input) => {
  const { timeout_factor, browsers, skipped } = wptPlanSchema.parse(input.run.plan.details)
  const results = input.cells.flatMap(({ record = [] }) => wptResultSchema.array().parse(record))
  const document: WptDocument = {
    ...stamp(),
    harness: runHeader(input),
    timeout_factor,
    browsers,
    rates: ratesOf(results),
    skipped,
    results,
  }
  const { browsers: columns, rows } = rateTable(document)
  const cells = rows.map(([folder, own]) => [plain(folder), ...own.map((rate) => (rate ? describePasses(rate) : '–'))])
  const leftOut = describeLeftOut(document).map(plain)
  return {
    files: { 'wpt.json': document },
    text: table(['Tests passed', ...columns], cells) + (leftOut.length > 0 ? `\n\nLeft out\n${listed(leftOut)}` : ''),
    invalid: browsers
      .filter((browser) => browser.configured && browser.skipped)
      .map(({ id, reason }) => `You asked for the browser ${id}, and it was skipped: ${reason}.`),
    failures: results.filter(({ passed }) => passed === false).length,
  }
}

export const sideOf: SideOf = (outputDir, file) => {
  const { harness, browsers, results } = readPublished(outputDir, file, wptSchema)
  const counted = results.filter(({ passed }) => passed !== null)
  return {
    harness,
    arms: Array.from(
      Map.groupBy(counted, ({ browser }) => browser),
      ([browser, own]) => ({
        kind: 'browser',
        names: [browser],
        version: browsers.find(({ id }) => id === browser)?.version ?? null,
        steady: true,
        cases: new Map(own.map((result) => [result.test, subtestsOf(result)])),
        scripts: new Map(own.map(({ test, test_sha256 }) => [test, test_sha256])),
        costs: [],
      }),
    ),
  }
}
