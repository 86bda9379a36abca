import { expect } from 'vitest'
import { describeNotRun } from '../../../reporters/engines/tally.ts'
import { scoreCell } from '../../../specs/engines/scoring/score.ts'
import { classifyLoad } from '../../../specs/engines/scoring/site-load.ts'
import { matchText } from '../../../specs/engines/scoring/text-match.ts'
import { verdictOf } from '../../../specs/engines/scoring/verdict.ts'
import { listedSites } from '../../../specs/engines/sites-file.ts'
import { test } from '../../support/workspace.ts'

const attempt = (more) => ({
  case: 'a',
  key: 'a',
  repeat: 1,
  worker: 0,
  ms: 10,
  observed: 'right',
  error: null,
  events: [],
  ...more,
})
const score = (cell, work, baseline) => {
  const stored = { path: '', sha256: '', json: () => ({ error: null, wall_ms: null, timeline: null, ...work }) }
  const whole = { browser: 'b', group: 'synthetic', cases: ['a'], runs: 1, repeats: 1, unable: null, ...cell }
  return scoreCell(
    { baseline: 'base', expected: { a: 'right', first: { upcs: ['1'] }, second: { upcs: ['2'] } } },
    whole,
    stored,
    baseline,
  )[0]
}

test('a quick wrong attempt fails the case, and counts toward neither latency nor throughput', () => {
  const result = score(
    { group: 'crawl', runs: 2 },
    { attempts: [attempt({ ms: 40 }), attempt({ ms: 1, observed: 'wrong' })], wall_ms: 500 },
  )
  expect(result).toMatchObject({ passed: false, correct: 1, latency_ms: { n: 1, median: 40 }, pages_per_second: 2 })
})

test("a page that still holds the previous page's content is named as such", () => {
  const attempts = [
    attempt({ key: 'first', observed: { upcs: ['1'] } }),
    attempt({ key: 'second', observed: { upcs: ['1', '2'] } }),
  ]
  expect(score({ runs: 2 }, { attempts }).failures).toEqual(['second shows the content of the page before it'])
})

test('attempts that a dead browser never made count against it', () => {
  expect(score({ runs: 3 }, { attempts: [attempt()], error: 'Target closed' })).toMatchObject({
    passed: false,
    runs: 3,
    correct: 1,
    failures: ['the browser stopped early: Target closed'],
  })
})

test('a case that cannot be asked neither passes nor fails, and is listed', () => {
  const unasked = score({ unable: 'no CDP' }, { attempts: [] })
  expect(describeNotRun([unasked, unasked])).toEqual([expect.stringMatching(/: no CDP \(2 cases\)$/)])
  expect(unasked).toMatchObject({
    passed: null,
    not_run: 'no CDP',
    latency_ms: null,
    failures: [],
  })
})

test('a baseline that died before a site has failed it, and its rivals are not asked', () => {
  const died = { attempts: [], error: 'Target closed' }
  const [own, rival] = ['base', 'rival'].map((browser) => score({ browser, group: 'sites' }, died, died))
  expect(own).toMatchObject({ passed: false, failures: ['the browser stopped early: Target closed'] })
  expect(rival).toMatchObject({ passed: null, not_run: 'the baseline cannot use it: not loaded' })
})

test('a cell whose sites were all left out is not said to have passed', () => {
  const leftOut = { case: 'a', passed: null, not_run: 'the baseline cannot use it: empty' }
  expect(verdictOf([leftOut])).toBe('not run: the baseline cannot use it: empty')
  expect(verdictOf([leftOut, { case: 'b', passed: true }])).toBe('passed')
  expect(verdictOf([leftOut, { case: 'b', passed: true }, { case: 'c', passed: false }])).toBe('failed: c')
})

test("drift is the range of the repeats' medians over their median, and needs every repeat", () => {
  const attempts = [90, 100, 120].map((ms, index) => attempt({ ms, repeat: index + 1 }))
  expect(score({ repeats: 3 }, { attempts }).median_drift).toBeCloseTo(0.3)
  expect(score({ repeats: 4 }, { attempts }).median_drift).toBeNull()
})

test('a long article about CAPTCHAs is no wall, and a wall that answers 200 is one', () => {
  const load = (text) => classifyLoad(attempt({ observed: { status: 200, text } }))
  expect([load('On the history of the CAPTCHA. '.repeat(100)), load('Just a moment…')]).toEqual(['fine', 'bot_wall'])
})

test('text is scored by what it has of the baseline, whatever its line breaks', () => {
  const lines = [
    'The harbour froze in the first week.',
    'Nobody sailed until April came.',
    '本棚の整理をしてから出かけました',
  ]
  const baseline = lines.join('\n')
  expect(matchText(baseline, lines.join(' ').toUpperCase())).toEqual({
    containment: 1,
    key_phrase_rate: 1,
    length_ratio: 1,
    verdict: 'match',
  })
  expect(matchText(baseline, lines[0])).toMatchObject({ key_phrase_rate: 1 / 3, verdict: 'partial' })
  expect(matchText(baseline, 'Quite other words. '.repeat(9))).toMatchObject({ containment: 0, verdict: 'mismatch' })
})

test('a sites file may have a BOM, CRLF, comments and repeats, and a bad line is named', async ({ workspace }) => {
  const settings = await workspace.settings({ WIREBENCH_SITES_FILE: 'sites.txt' })
  workspace.write('sites.txt', '\uFEFF# ours\r\nhttp://localhost/a#top # first\r\n\r\n"http://localhost/a#top"\r\n')
  expect(listedSites(settings)).toEqual([{ name: 'http://localhost/a#top' }])
  workspace.write('sites.txt', 'http://localhost/\nexample.com\n')
  expect(() => listedSites(settings)).toThrow(/sites\.txt:2: "example\.com" is not a URL/)
})
