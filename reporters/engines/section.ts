import { engineGroupSchema, whyNeverAsked } from '../../specs/engines/plan-schema.ts'
import { type EngineResult, type EnginesDocument, enginesSchema } from './schema.ts'
import { describeFailure, describeNotRun, measuredBrowsers, type Tally, tally } from './tally.ts'
import { count, plural } from '../terminal.ts'
import type { Panel, Figure } from '../report/panels.ts'
import { amount, inUnit, list, notMeasured, percent } from '../report/figures.ts'
import { memory, MEMORY_AXES, memoryPoints } from '../report/memory.ts'
import { evidenceGate, isOfFirstScoring } from '../report/readiness.ts'
import type { Finding } from '../report/schema.ts'
import type { MakeSection } from '../report/section.ts'
import { some } from '../report/wording.ts'

const MOST_ROWS = 200

/** As many as the built-in list has that can be loaded. */
const FEWEST_SITES = 3

export const section: MakeSection = (json) => {
  const document = enginesSchema.parse(json)
  const { results, groups, baseline, sites_left_out } = document
  const browsers = measuredBrowsers(document)
  const skipped = document.browsers.filter((browser) => browser.skipped)
  const inGroup = (...wanted: EngineResult['group'][]): EngineResult[] =>
    results.filter(({ group, passed }) => wanted.includes(group) && passed !== null)
  const byCase = (
    title: string,
    note: string,
    own: EngineResult[],
    figureOf: (result: EngineResult) => Figure,
  ): Panel[] => {
    const rows = Array.from(
      Map.groupBy(own, (result) => `${result.group}: ${result.case}`),
      ([name, cases]) => [
        { text: name },
        ...browsers.map(
          (id) => cases.filter(({ browser }) => browser === id).map(figureOf)[0] ?? notMeasured('not run'),
        ),
      ],
    )
    const cut = rows.length > MOST_ROWS ? ` The first ${MOST_ROWS} of ${count(rows.length)} are shown.` : ''
    return rows.length > 0
      ? [{ kind: 'table', title, note: note + cut, head: ['Case', ...browsers], rows: rows.slice(0, MOST_ROWS) }]
      : []
  }

  return {
    title: 'Engines',
    about: 'Can each browser engine do the work, and at what cost?',
    runs: [document.harness],
    harnessErrors: [],
    skipped: skipped.filter(({ configured }) => configured).map(({ id }) => id),
    gates: isOfFirstScoring([document.harness])
      ? []
      : [evidenceGate(shortfalls(document), 'Every group ran, on each browser that can be asked it.')],
    findings: findingsOf(document, browsers),
    lines: [],
    scorecards: [],
    blocks: [
      {
        kind: 'table',
        title: 'Cases passed',
        note: 'A case passes only if every attempt at it gave the right result.',
        head: ['Group', ...browsers],
        rows: groups.map((group) => [
          { text: group },
          ...browsers.map((browser) => passes(tally(results, browser, group))),
        ]),
      },
      ...list('Failures', bounded(results.filter(({ passed }) => passed === false).map(describeFailure))),
      ...byCase(
        'Time for each case',
        'The median of the correct attempts. An episode leaves out its idling.',
        inGroup('synthetic', 'matrix', 'episodes', 'startup'),
        latency,
      ),
      ...byCase(
        'Crawl',
        'Correct pages per second, with CPU time and peak memory. Starting a browser is left out, but a fetch command starts for each page.',
        inGroup('crawl', 'amiibo'),
        throughput,
      ),
      ...byCase('Program', 'The main program alone, without its libraries and data.', inGroup('startup'), program),
      ...[...Map.groupBy(inGroup('episodes'), (result) => result.case)].flatMap(([episode, own]) =>
        timelineOf(episode, own),
      ),
      ...byCase(
        'Site list',
        `The share of the text that ${baseline} showed, by character 8-grams.`,
        inGroup('sites'),
        containment,
      ),
      ...list('Left out', [
        ...bounded(sites_left_out.map(({ site, reason }) => `${site}, for every browser: ${reason}.`)),
        ...bounded(describeNotRun(results).map((line) => `${line}.`)),
        ...skipped.map(({ id, reason }) => `The browser ${id}: ${reason}.`),
      ]),
    ],
  }
}

/** A case that failed is evidence. One that was not run is none. */
function shortfalls({ groups, results, browsers }: EnginesDocument): string[] {
  const unpicked = engineGroupSchema.options.filter((group) => !groups.includes(group))
  const asked = results.filter(({ group, browser }) =>
    browsers.some((probe) => probe.id === browser && whyNeverAsked(group, probe) === null),
  )
  const thin = [...Map.groupBy(asked, ({ group, browser }) => `${group} on ${browser}`)].flatMap(([name, own]) => {
    const ran = own.filter(({ passed }) => passed !== null).length
    const needed = own[0]?.group === 'sites' ? FEWEST_SITES : 1
    return ran < needed ? `${name} (${ran}, and it needs ${needed})` : []
  })
  return [
    ...(unpicked.length > 0 ? [`--groups left out ${some(unpicked, engineGroupSchema.options.length)}.`] : []),
    ...(thin.length > 0 ? [`Too few cases ran: ${some(thin)}.`] : []),
  ]
}

function findingsOf({ results, profile, harness }: EnginesDocument, browsers: string[]): Finding[] {
  if (browsers.length === 0) return []
  const counts = browsers.map((browser) => ({ browser, ...tally(results, browser) }))
  // The plan's first crawl, whoever passed it, so that a rival's result does not choose another for everyone.
  const crawls = results.filter(({ group }) => group === 'crawl')
  const speeds = crawls
    .filter((result) => result.case === crawls[0]?.case && result.passed !== null)
    .map(
      ({ browser, pages_per_second, passed, correct, runs }) =>
        `${count(pages_per_second, 1)} on ${browser}${passed ? '' : ` (only ${correct} of ${runs} correct)`}`,
    )
  return [
    {
      text: `Cases passed: ${some(
        counts.map(({ browser, passed, of }) => `${passed} of ${of} on ${browser}`),
        6,
      )}.`,
      limit: `The ${profile} profile. A case that a browser cannot be asked, such as a CDP client on Firefox, is not counted.`,
    },
    ...(speeds.length > 0
      ? [
          {
            text: `Correct pages crawled each second, with ${crawls[0]?.case} at once: ${some(speeds, 6)}.`,
            limit: `One crawl each, on a machine with ${plural(harness.machine.cores, 'core')}.`,
          },
        ]
      : []),
  ]
}

function passes({ passed, of }: Tally): Figure {
  return of === 0
    ? notMeasured('not run')
    : { text: `${passed} of ${of}`, value: passed, tone: passed === of ? 'good' : 'bad' }
}

function latency({ latency_ms, median_drift }: EngineResult): Figure {
  if (!latency_ms) return notMeasured('never correct')
  return amount(latency_ms.median, 'ms', median_drift === null ? undefined : `drift ${percent(median_drift)}`)
}

function throughput({ pages_per_second, usage }: EngineResult): Figure {
  const cost =
    usage &&
    `${count(usage.cpu_seconds, 1)} CPU s, ${memory(usage, 'peak_memory_bytes').text} ${usage.basis.toUpperCase()}`
  return amount(pages_per_second, 'count', cost ?? undefined)
}

function program({ binary }: EngineResult): Figure {
  if (!binary) return notMeasured('not found')
  return amount(binary.bytes, 'bytes', `${inUnit(binary.packed_bytes, 'bytes')} packed, ${binary.sha256.slice(0, 12)}`)
}

function containment({ site, passed }: EngineResult): Figure {
  const share = site?.text?.containment
  return {
    text: percent(share),
    value: share,
    note: site?.load === 'fine' ? site.text?.verdict : site?.load,
    tone: passed ? 'good' : 'bad',
  }
}

function timelineOf(episode: string, results: EngineResult[]): Panel[] {
  const series = results
    .filter(({ timeline }) => timeline?.basis === 'pss')
    .map(({ browser, timeline }) => ({
      label: browser,
      points: memoryPoints(timeline).filter(([, bytes]) => bytes > 0),
    }))
    .filter(({ points }) => points.length > 0)
  const note = "PSS of the browser's processes. engines.json marks the start of each step."
  return series.length > 0
    ? [{ kind: 'lines', title: `Memory in the episode ${episode}`, note, ...MEMORY_AXES, series }]
    : []
}

function bounded(lines: string[]): string[] {
  const more = lines.length > MOST_ROWS ? [`…and ${count(lines.length - MOST_ROWS)} more in engines.json.`] : []
  return [...lines.slice(0, MOST_ROWS), ...more]
}
