import { type WptResult, wptResultSchema } from '../../reporters/wpt/schema.ts'
import type { PlannedCell, Scorer } from '../run/suite.ts'
import { reportsSchema, type WptCell, type WptPlan, wptPlanSchema } from './plan-schema.ts'

const FAILURES_KEPT = 3

export const scorer: Scorer<WptPlan, WptCell & PlannedCell, WptResult[]> = {
  planSchema: wptPlanSchema,
  resultSchema: wptResultSchema.array(),
  cells: (plan) => blocksOf(plan).flat(),
  score: (evidence, { cell }) =>
    evidence.json('reports.json', reportsSchema).map(({ test, status, message, subtests, unserved }) => {
      const failed = subtests.filter((subtest) => subtest.status !== 'PASS')
      const passed = status === 'OK' && subtests.length > 0 && failed.length === 0
      const isOurs = !passed && unserved.length > 0
      return {
        test,
        test_sha256: cell.tests.find((planned) => planned.test === test)?.sha256 ?? '',
        browser: cell.browser,
        passed: isOurs ? null : passed,
        not_run: isOurs ? `it asked for ${unserved[0]}, which only WPT's own server can answer` : null,
        status,
        subtests: subtests.length,
        subtests_passed: subtests.length - failed.length,
        failures: [
          ...(status === 'OK' ? [] : [[status, message]]),
          ...failed.slice(0, FAILURES_KEPT).map((subtest) => [`${subtest.status} ${subtest.name}`, subtest.message]),
        ].map((parts) => parts.filter(Boolean).join(': ')),
        evidence: evidence.path,
        evidence_sha256: evidence.sha256,
      }
    }),
  passes: (results) => results.every(({ passed }) => passed !== false),
  verdict: (results) => `${results.filter(({ passed }) => passed).length} of ${results.length} pass`,
}

export function blocksOf({ batches, browsers }: WptPlan): (WptCell & PlannedCell)[][] {
  const running = browsers.filter(({ skipped }) => !skipped)
  return (running.length > 0 ? batches : []).map(({ name, tests }) =>
    running.map(({ id }) => ({ id: `${name}|${id}`, heading: name, title: id, browser: id, tests })),
  )
}
