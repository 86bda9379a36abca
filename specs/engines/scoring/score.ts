import { isDeepStrictEqual } from 'node:util'
import { max, median, min } from 'simple-statistics'
import type { EngineResult } from '../../../reporters/engines/schema.ts'
import { spreadOf } from '../../../reporters/statistics/describe.ts'
import type { StoredCell } from '../../../setup/evidence/cell-folder.ts'
import { type Attempt, type EngineCell, type EnginesPlan, type Work, workSchema } from '../plan-schema.ts'
import { usageOf } from '../../../setup/evidence/timeline.ts'
import { classifyLoad, loadedBy } from './site-load.ts'
import { matchText } from './text-match.ts'

const KEPT = { failures: 5, events: 20 }

export function workOf(stored: StoredCell): Work {
  return stored.json('work.json', workSchema)
}

/** Why a site is left out for every browser, or null if the baseline could use it. */
export function whyLeftOut(baseline: Work, site: string): string | null {
  const attempt = baseline.attempts.find((each) => each.case === site)
  const load = attempt ? classifyLoad(attempt) : 'not loaded'
  return load === 'fine' ? null : `the baseline cannot use it: ${load}`
}

/** One result for each case of a cell. `baseline` is the baseline browser's work on the site list. */
export function scoreCell(
  plan: EnginesPlan,
  cell: EngineCell,
  stored: StoredCell,
  baseline: Work | undefined,
): EngineResult[] {
  const work = workOf(stored)
  const byCase = Map.groupBy(work.attempts, (attempt) => attempt.case)
  return cell.cases.map((name) => {
    const attempts = byCase.get(name) ?? []
    const original = loadedBy(baseline?.attempts.find((attempt) => attempt.case === name))
    // A baseline that died before a site has failed it, as any other browser would have.
    const diedFirst = cell.browser === plan.baseline && attempts.length === 0
    const not_run = cell.unable ?? work.misfit ?? (baseline && !diedFirst ? whyLeftOut(baseline, name) : null)
    const site = baseline && attempts[0] ? siteResult(attempts[0], not_run === null ? original?.text : undefined) : null
    const problems = attempts.map((attempt, index) =>
      site ? siteProblem(site) : problemOf(attempt, attempts.slice(0, index), plan),
    )
    const correct = not_run === null ? attempts.filter((_, index) => problems[index] === null) : []
    const runs = not_run === null ? cell.runs * cell.repeats : 0
    // An attempt that a dead browser never got to counts as failed.
    const unmade = attempts.length < runs ? [`the browser stopped early: ${work.error ?? 'no reason was given'}`] : []
    const events = new Map(
      attempts.flatMap((attempt) => attempt.events).map((event) => [event.type + event.text, event]),
    )
    return {
      browser: cell.browser,
      group: cell.group,
      case: cell.group === 'matrix' ? `${name}, ${cell.variant}` : name,
      passed: not_run === null ? correct.length === runs : null,
      not_run,
      runs,
      correct: correct.length,
      failures:
        not_run === null
          ? [...new Set([...unmade, ...problems.flatMap((problem) => problem ?? [])])].slice(0, KEPT.failures)
          : [],
      events: [...events.values()].slice(0, KEPT.events),
      latency_ms: spreadOf(correct.map(({ ms }) => ms)),
      median_drift: driftOf(correct, cell.repeats),
      pages_per_second:
        (cell.group === 'crawl' || cell.group === 'amiibo') && work.wall_ms
          ? (1000 * correct.length) / work.wall_ms
          : null,
      usage: work.timeline && usageOf(work.timeline),
      timeline: work.timeline,
      site,
      binary: work.binary ?? null,
      evidence: stored.path,
      evidence_sha256: stored.sha256,
    }
  })
}

function problemOf(
  { key, worker, observed, error }: Attempt,
  earlier: Attempt[],
  { expected }: EnginesPlan,
): string | null {
  if (error) return error.message
  if (isDeepStrictEqual(observed, expected[key])) return null
  const previous = earlier.findLast((attempt) => attempt.worker === worker)?.key ?? key
  const stale = previous !== key && upcsIn(expected[previous]).some((upc) => upcsIn(observed).includes(upc))
  const show = (value: unknown): string => JSON.stringify(value).slice(0, 200)
  return stale
    ? `${key} shows the content of the page before it`
    : `expected ${show(expected[key])}, got ${show(observed)}`
}

function upcsIn(book: unknown): unknown[] {
  return typeof book === 'object' && book !== null && 'upcs' in book && Array.isArray(book.upcs) ? book.upcs : []
}

function siteResult(attempt: Attempt, baselineText: string | undefined): NonNullable<EngineResult['site']> {
  const loaded = loadedBy(attempt)
  const text = loaded && baselineText !== undefined ? matchText(baselineText, loaded.text) : null
  return { load: classifyLoad(attempt), status: loaded?.status ?? null, error: attempt.error?.message ?? null, text }
}

function siteProblem({ load, text }: NonNullable<EngineResult['site']>): string | null {
  if (load !== 'fine') return `the load ended as ${load}`
  return text?.verdict === 'match' ? null : `its text is a ${text?.verdict} of the baseline's`
}

/** The range of the repeats' medians, over the median of those. */
function driftOf(correct: Attempt[], repeats: number): number | null {
  const medians = [...Map.groupBy(correct, ({ repeat }) => repeat).values()].map((attempts) =>
    median(attempts.map(({ ms }) => ms)),
  )
  return repeats > 1 && medians.length === repeats ? (max(medians) - min(medians)) / median(medians) : null
}
