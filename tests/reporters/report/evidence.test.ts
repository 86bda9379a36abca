// How much evidence a run needs, and what its figures are called. The documents are real ones, scored as today's.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scoreCell } from '../../../bench/scoring/score.ts'
import { benchmarkSchema } from '../../../reporters/bench/schema.ts'
import { describeBenchmark } from '../../../reporters/bench/table.ts'
import { sharedFingerprints } from '../../../reporters/detection/fingerprints.ts'
import { detectionTable } from '../../../reporters/detection/table.ts'
import { engineResultSchema, enginesSchema } from '../../../reporters/engines/schema.ts'
import { reportData } from '../../../reporters/report/data.ts'
import { section as bench } from '../../../reporters/bench/section.ts'
import { section as detection } from '../../../reporters/detection/section.ts'
import { section as engines } from '../../../reporters/engines/section.ts'
import { section as fidelity } from '../../../reporters/fidelity/section.ts'
import { browserProbeSchema } from '../../../setup/browsers/probe.ts'
import { ENGINE_GROUPS } from '../../../specs/engines/settings.ts'
import { SCORING_VERSION } from '../../../setup/evidence/scoring-version.ts'
import { blank } from '../agentic/made-up.ts'
import { published } from './outputs.ts'
import { blockOf, said, scoresOf } from './section-parts.ts'

const DATA = join(import.meta.dirname, 'data')
const RELEASED = join(import.meta.dirname, '../../compatibility/data/format-1')

const released = (file) => JSON.parse(readFileSync(join(RELEASED, file), 'utf8'))
const failures = ({ gates }) => gates.filter(({ passed }) => !passed).map(({ id, detail }) => `${id}: ${detail}`)

function scoredBy(version, document) {
  for (const { harness } of [document, document.concurrency ?? document]) harness.scoring_version = version
  return document
}

/** A gate's failures after `spoil`. The first scoring version has no such gate, whatever the document holds. */
function gateCases(section, make, cases) {
  test('a whole run passes', () => {
    const { gates } = section(scoredBy(SCORING_VERSION, make()), DATA)
    expect(gates).toContainEqual(expect.objectContaining({ id: 'enough_evidence' }))
    expect(failures({ gates })).toEqual([])
  })
  test.for(cases)('%s', ([, spoil, ...expected]) => {
    const document = make()
    spoil(document)
    expect(failures(section(scoredBy(SCORING_VERSION, document), DATA))).toEqual(
      expected.map((pattern) => expect.stringMatching(pattern)),
    )
    expect(failures(section(scoredBy(1, document), DATA))).toEqual([])
  })
}

function timed(document, iterations, gap, load) {
  document.iterations = iterations
  document.load[0].before = load
  for (const { arms, noise } of Object.values(document.lifecycle)) {
    for (const arm of [...arms, noise.twin]) arm.completed = iterations
    noise.differences.full_cycle = gap
  }
  return document
}

describe('bench', () => {
  const untimed = { lifecycle: { process: null, context: null } }
  gateCases(bench, () => timed(published('benchmark.json'), 10, 0.044, 0.4), [
    [
      '2 iterations at load 10, 15.7% apart',
      (own) => timed(own, 2, 0.157, 10),
      /^enough_evidence.*2 iterations/,
      /^low_noise.*15\.7%.*was 10/,
    ],
    ['5 quiet iterations', (own) => timed(own, 5, 0.01, 0), /^enough_evidence.*5 iterations/],
    ['6 iterations at both limits', (own) => timed(own, 6, 0.1, 2)],
    ['a busy machine on which the pair agrees', (own) => timed(own, 10, 0.01, 2.1), /^low_noise.*was 2\.1/],
    ['stacks alone', (own) => Object.assign(own, untimed), /^enough_evidence: No arm was entered twice/],
    [
      'a twin that mostly failed',
      (own) => (own.lifecycle.process.noise.twin.completed = 5),
      /^enough_evidence.*5 of 10/,
    ],
    [
      '--concurrency alone',
      (own) => Object.assign(own, untimed, { stacks: null, load: [] }),
      /^enough_evidence.*--concurrency/,
      /^low_noise.*12\.32/,
    ],
    [
      '--concurrency added on a busy machine',
      (own) => (own.concurrency.harness.run_id = 'later'),
      /^low_noise.*--concurrency run was 12\.32/,
    ],
  ])

  test('a session that held more at rest than at work has one peak', () => {
    const document = benchmarkSchema.parse(released('benchmark.json'))
    const own = document.footprint.find(({ kind }) => kind === 'stack')
    expect(own.working.peak_memory_bytes).toBeLessThan(own.idle.mean_memory_bytes)
    const peak = 511_706_112

    const samples = { ...own, session: { start: { failure: null }, tasks: [] } }
    const stored = { json: (name) => (name === 'samples.json' ? samples : {}) }
    expect(scoreCell({ part: 'footprint', unit: 'stack', arm: own.id }, stored, {}).footprint).toEqual({
      ...own,
      peak_memory_bytes: peak,
    })

    const section = bench(document)
    const block = (title) => section.blocks.find((each) => each.title === title)
    const { head, rows } = block('Footprint')
    expect(rows.at(-1)[head.indexOf('Peak memory')].value).toBe(peak)
    expect(scoresOf(section, own.id, 'memory')).toMatchObject([{ value: peak }])
    expect(Math.max(...block('Memory over time: stacks').series[0].points.map(([, bytes]) => bytes))).toBe(peak)
    expect(said(section)).toContain('Memory peaked at 488 MiB')
    expect(describeBenchmark(document)).toMatch(/chrome-devtools +472 MiB +488 MiB/)

    own.reason = 'It crashed'
    expect(bench(document).blocks.map(({ title }) => title)).not.toContain('Memory over time: stacks')
  })
})

describe('engines', () => {
  const result = (browser, group, name, fields) => ({
    ...blank(engineResultSchema),
    browser,
    group,
    case: name,
    passed: true,
    ...fields,
  })
  const whole = () => ({
    ...blank(enginesSchema),
    groups: [...ENGINE_GROUPS],
    browsers: [{ ...blank(browserProbeSchema), id: 'a', cdp: true }],
    results: ENGINE_GROUPS.flatMap((group) => ['x', 'y', 'z'].map((name) => result('a', group, name))),
  })
  const mark =
    (group, passed, most) =>
    ({ results }) => {
      for (const own of results.filter((each) => each.group === group).slice(0, most)) own.passed = passed
    }
  gateCases(engines, whole, [
    ['picked groups', (own) => (own.groups = ENGINE_GROUPS.slice(0, -2)), /left out amiibo and startup/],
    ['two usable sites', mark('sites', null, 1), /sites on a \(2, and it needs 3\)/],
    ['a group of which nothing ran', mark('crawl', null), /crawl on a \(0/],
    ['a level that did not fit', mark('matrix', null, 1)],
    ['a browser with CDP that ran no client', mark('clients', null), /clients on a \(0/],
    [
      'a browser with no CDP',
      (own) => {
        own.browsers[0].cdp = false
        mark('clients', null)(own)
      },
    ],
    ['cases that failed', mark('sites', false)],
  ])

  test("a rival does not change which of a browser's crawls is quoted", () => {
    const crawls = (browser, passed) => [
      result(browser, 'crawl', '2 pages', { passed, pages_per_second: 4, correct: passed ? 20 : 10, runs: 20 }),
      result(browser, 'crawl', '2 processes', { pages_per_second: 9 }),
    ]
    for (const results of [crawls('a', false), [...crawls('b', true), ...crawls('a', false)]])
      expect(said(engines({ ...whole(), results }))).toMatch(/2 pages at once: .*4 on a \(only 10 of 20 correct\)/)
  })
})

describe('fidelity', () => {
  gateCases(fidelity, () => published('fidelity.json'), [
    [
      'one probe that crashed',
      ({ stacks }) => (stacks[0].probes[0].error = 'Gone'),
      /agent-browser could not be probed/,
    ],
    [
      'no action with a verdict',
      ({ stacks }) => stacks[0].actions.map((row) => (row.verdict = null)),
      /no result for actions/,
    ],
    ['no stack', (own) => (own.stacks = []), /No stack/],
  ])
})

describe('detection', () => {
  gateCases(detection, () => published('report.json'), [
    [
      'an arm that no detector saw',
      ({ arms }) => Object.assign(arms[0].local, { findings: null, reason: 'No tool' }),
      /findings on playwright\./,
    ],
    [
      'an arm that only CreepJS could not see',
      ({ arms }) => (arms[0].creepjs = { ...arms[0].local, findings: null, reason: 'No tool' }),
    ],
    ['no arm', (own) => (own.arms = []), /No arm/],
  ])

  test('equal hashes are not called one fingerprint, and an empty font list is no hash', () => {
    const document = published('report.json')
    document.arms = document.arms.filter(({ local }) => local).slice(0, 2)
    const [first] = document.arms
    document.arms.push({ ...first, id: 'again' })
    const section = detection(document, DATA)
    for (const text of [said(section), detectionTable(document)]) {
      expect(text).toContain('playwright, puppeteer and again have the same canvas, WebGL and audio hashes.')
      expect(text).toContain('visitor id has 2 values among 3 arms, and is the same for playwright and again.')
    }
    const { head, rows } = blockOf(section, 'table')
    expect(['Fonts', 'Id'].map((name) => rows[0][head.indexOf(name)].text)).toEqual(['none found', '9acb23d4'])
    expect(detectionTable(document)).toMatch(/none found +9acb23d4/)
  })

  test('arms that showed nothing but an empty font list share nothing', () => {
    const { fonts_hash } = published('report.json').arms[0].local.findings
    const arms = ['a', 'b'].map((id) => ({ id, hashes: { fonts_hash } }))
    expect(sharedFingerprints(arms, SCORING_VERSION)).toEqual([])
    expect(sharedFingerprints(arms, 1)).toEqual([['a', 'b']])
  })
})

test('a file of an earlier scoring version says how to score it again', () => {
  const findings = (version) => {
    const section = { suite: 'fidelity', ...fidelity(scoredBy(version, published('fidelity.json'))) }
    return said(reportData({ sections: [section], leftOut: [] }).sections[0])
  }
  expect(findings(1)).toContain('"wirebench fidelity --replay latest" scores it')
  expect(findings(SCORING_VERSION)).not.toContain('--replay')
})
