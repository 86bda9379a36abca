import { wholeSession } from './peak.ts'
import { type ArmTimings, type Benchmark, benchmarkSchema, type Comparison } from './schema.ts'
import { count, duration, plural } from '../terminal.ts'
import type { Figure } from '../report/panels.ts'
import { inUnit, list, notMeasured } from '../report/figures.ts'
import { memory } from '../report/memory.ts'
import type { Finding, Score } from '../report/schema.ts'
import type { MakeSection } from '../report/section.ts'
import { some } from '../report/wording.ts'
import { benchGates } from './section/gates.ts'
import { concurrencyBlocks, footprintBlocks, RSS_WARNING } from './section/resources.ts'
import { storeTable } from './section/store.ts'
import { comparisonBlocks, startPhase, timing } from './section/timings.ts'

const LINES = [
  { measure: 'cold_start', title: 'Cold start', about: 'From spawn to the first page' },
  { measure: 'memory', title: 'Memory', about: 'Peak of its processes in one session' },
]

export const section: MakeSection = (json) => {
  const document = benchmarkSchema.parse(json)
  const { stacks, lifecycle, concurrency } = document
  const parts = document.harness.run_id === concurrency.harness.run_id ? [document] : [document, concurrency]
  const comparisons = [stacks, lifecycle.process, lifecycle.context].filter((comparison) => comparison !== null)
  const skipped = parts.flatMap(({ arms }) => arms.filter((arm) => arm.skipped))
  const notes = [
    `${document.headful ? 'Headful' : 'Headless'}, against ${document.target_url.startsWith('{site}') ? 'a local page' : document.target_url}.`,
    ...new Set(skipped.map(({ kind, id, reason }) => `The ${kind} ${id} was skipped: ${reason}.`)),
    ...(document.imported ? ['The file also holds timings that another tool took. They are not shown here.'] : []),
    concurrency.methodology,
  ]
  const blocks = [
    ...comparisons.flatMap((comparison) => comparisonBlocks(comparison, comparison === stacks)),
    ...footprintBlocks(document.footprint),
    ...concurrencyBlocks(concurrency.results),
    ...(document.memory_store ? [storeTable(document.memory_store)] : []),
  ]
  return {
    title: 'Timings',
    about: 'How fast does each stack and browser start, how much memory does it take, and how does it scale?',
    runs: parts.map(({ harness }) => harness),
    harnessErrors: [],
    skipped: [...new Set(skipped.filter(({ configured }) => configured).map(({ id }) => id))],
    gates: benchGates(document, comparisons),
    findings: [
      ...comparisons.flatMap((comparison) => onStart(comparison, document)),
      ...onMemory(document),
      ...onConcurrency(document),
    ],
    lines: LINES,
    scorecards: document.arms
      .filter((arm) => arm.kind === 'stack' && !arm.skipped)
      .map((arm) => ({ ...arm, stack: arm.id, scores: scoresOf(arm.id, document) })),
    blocks: [
      ...blocks.filter(({ kind }) => kind !== 'table'),
      ...blocks.filter(({ kind }) => kind === 'table'),
      ...list('Notes on this run', notes),
    ],
  }
}

function scoresOf(stack: string, { stacks, footprint }: Benchmark): Score[] {
  const timings = stacks?.arms.find(({ id }) => id === stack)
  const own = footprint.find(({ kind, id }) => kind === 'stack' && id === stack)
  const session = own && wholeSession(own)
  return [
    { measure: 'cold_start', ...(timings ? coldStart(timings) : notMeasured(null)) },
    {
      measure: 'memory',
      ...(session ? memory(session, 'peak_memory_bytes') : notMeasured(own?.reason ?? null)),
    },
  ]
}

/** A scorecard has no row for failures, and a median of the iterations that worked would hide them. */
function coldStart(timings: ArmTimings): Figure {
  const figure = timing(timings, 'cold_start')
  const { errors, completed } = timings
  if (errors === 0 || completed === 0) return figure
  return { ...figure, note: `${figure.note}, ${errors} of ${errors + completed} iterations failed`, tone: 'warn' }
}

function onStart(comparison: Comparison, { harness, stacks, iterations }: Benchmark): Finding[] {
  const phase = startPhase(comparison)
  const medians = comparison.arms.flatMap(({ id, phases }) =>
    phases[phase] ? `${duration(phases[phase].median)} on ${id}` : [],
  )
  const failed = comparison.arms.flatMap(({ id, errors, completed }) =>
    errors > 0 ? `${errors} of ${errors + completed} on ${id}` : [],
  )
  if (medians.length + failed.length === 0) return []
  const outcome = medians.length > 0 ? `took ${some(medians, 6)}` : 'could not be timed'
  const gap = comparison.noise?.differences[phase]
  const noise =
    gap == null ? '' : ` One arm, entered twice, differed from itself in this phase by ${count(gap * 100, 1)}%.`
  const subject =
    comparison === stacks ? "A stack's cold start, with its browser," : `${comparison.label}, with no stack,`
  return [
    {
      text: `${subject} ${outcome}.${failed.length > 0 ? ` Iterations failed: ${some(failed)}.` : ''}`,
      limit: `Medians of ${plural(iterations, 'iteration')}, on one machine with ${plural(harness.machine.cores, 'core')}.${noise}`,
    },
  ]
}

function onMemory({ footprint }: Benchmark): Finding[] {
  const stacks = footprint
    .filter(({ kind }) => kind === 'stack')
    .map((own) => ({ id: own.id, session: wholeSession(own) }))
    .filter(({ session }) => session?.peak_memory_bytes)
  if (stacks.length === 0) return []
  const peaks = stacks.map(({ id, session }) => `${inUnit(session?.peak_memory_bytes, 'bytes')} on ${id}`)
  const isRss = stacks.some(({ session }) => session?.basis === 'rss')
  const limit = isRss
    ? RSS_WARNING
    : 'PSS of the server and its browser, over one session: its start, a rest and its work.'
  return [{ text: `Memory peaked at ${some(peaks, 6)}.`, limit }]
}

function onConcurrency({ concurrency: { results } }: Benchmark): Finding[] {
  const ran = results.filter(({ skipped }) => skipped === null)
  if (ran.length === 0) return []
  const failed = ran.flatMap(({ id, kind, sessions, failed: tasks }) =>
    tasks ? `${count(tasks)} on ${id} (${kind}) at ${plural(sessions, 'session')}` : [],
  )
  const most = Math.max(...ran.map(({ sessions }) => sessions))
  const leftOut = results.length - ran.length
  return [
    {
      text: `With up to ${plural(most, 'session')} at once, ${failed.length > 0 ? `tasks failed: ${some(failed)}` : 'no task failed'}.`,
      limit: `Throughput is bound by this machine.${leftOut > 0 ? ` Left out: ${plural(leftOut, 'level')}, with reasons in the table.` : ''}`,
    },
  ]
}
