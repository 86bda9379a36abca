import type { Usage } from '../../setup/evidence/timeline.ts'
import { count, mebibytes, paint, plain, plural, table } from '../terminal.ts'
import { wholeSession } from './peak.ts'
import type { BenchRecord } from './record.ts'
import {
  type ArmTimings,
  type Benchmark,
  type Comparison,
  type Footprint,
  type Level,
  NOISE_TARGET,
  type Stats,
  type StoreSize,
} from './schema.ts'
import { storeTable } from './section/store.ts'

/** The result, for the terminal. */
export function describeBenchmark({
  lifecycle,
  stacks,
  footprint,
  concurrency,
  memory_store,
  load,
  harness,
  headful,
}: Benchmark): string {
  const comparisons = [lifecycle.process, lifecycle.context, stacks].filter((comparison) => comparison !== null)
  const [first] = [...load, ...concurrency.load]
  const isRss = [...footprint, ...concurrency.results].some(({ timeline }) => timeline?.basis === 'rss')
  return [
    ...comparisons.map(describeComparison),
    footprint.length > 0 && describeFootprints(footprint),
    concurrency.results.length > 0 && describeLevels(concurrency.results),
    memory_store && describeStore(memory_store),
    isRss && 'Memory is summed RSS here, which reads about three times too high. Do not rank on it.',
    first &&
      `${headful ? 'Headful' : 'Headless'}. Load average at the start: ${count(first.before, 2)}, on ${plural(harness.machine.cores, 'core')}.`,
  ]
    .filter(Boolean)
    .join('\n\n')
}

/** A few words for a cell's progress line. */
export function verdictOf({ errors, level, footprint }: BenchRecord): string | undefined {
  const skipped = level?.skipped ?? footprint?.reason
  return errors[0]?.slice(0, 200) ?? (skipped ? `left out: ${skipped}` : undefined)
}

function describeStore(sizes: StoreSize[]): string {
  const { head, rows } = storeTable(sizes)
  const texts = rows.map((row) => row.map(({ text }) => text))
  return [table(head.with(0, 'Memory store'), texts), ...sizes.flatMap(({ errors }) => errors.map(plain))].join('\n')
}

function describeComparison({ label, phases, arms, noise }: Comparison): string {
  const all = [...arms, ...(noise ? [noise.twin] : [])]
  const rows = phases.map((phase) => [phase, ...all.map((arm) => describeStats(arm.phases[phase]))])
  const completed = ['completed', ...all.map((arm) => `${arm.completed} of ${arm.completed + arm.errors}`)]
  const gap = noise?.differences.full_cycle
  const verdict = noise?.within_target ? 'within' : 'above'
  return section(`${label}: median ms (95% interval)`, table(['', ...all.map(({ id }) => id)], [...rows, completed]), [
    ...all.flatMap(({ id, failures: [failure] }) =>
      failure ? `${id} failed at ${failure.phase}: ${failure.error}` : [],
    ),
    ...arms.flatMap(describeGaps),
    ...(gap == null
      ? []
      : [
          `Noise: the A/A full cycles differ by ${count(gap * 100, 1)}%, ${verdict} the target of ${NOISE_TARGET * 100}%.`,
        ]),
  ])
}

function describeGaps({ id, completed, not_measured }: ArmTimings): string[] {
  const byReason = Map.groupBy(completed > 0 ? Object.entries(not_measured) : [], ([, reason]) => reason)
  return [...byReason].map(
    ([reason, own]) => `Not measured on ${id}: ${own.map(([phase]) => phase).join(', ')} (${reason})`,
  )
}

function describeStats(stats: Stats | null | undefined): string {
  const ms = (value: number): string => count(value, value < 10 ? 1 : 0)
  const interval = stats?.median_interval
  return stats ? ms(stats.median) + (interval ? ` (${ms(interval.low)}–${ms(interval.high)})` : '') : '–'
}

function describeFootprints(footprints: Footprint[]): string {
  const cpu = (usage: Usage | null): string => (usage ? `${count(usage.cpu_percent)}%` : '–')
  const head = ['', '', 'idle mean', 'peak', 'idle CPU', 'working CPU', 'package', 'programs']
  const rows = footprints.map(({ kind, id, reason, idle, working, timeline, package_bytes, program_bytes }) => [
    kind,
    id,
    mebibytes(idle?.mean_memory_bytes),
    mebibytes(wholeSession({ reason, timeline })?.peak_memory_bytes),
    cpu(idle),
    cpu(working),
    mebibytes(package_bytes),
    mebibytes(program_bytes),
  ])
  const notes = footprints.flatMap(({ kind, id, reason }) =>
    reason ? `Not measured on the ${kind} ${id}: ${reason}` : [],
  )
  return section('Footprint', table(head, rows, 2), notes)
}

function describeLevels(results: Level[]): string {
  const levels = [...Map.groupBy(results, ({ kind, id }) => `${kind} ${id}`).values()].flat()
  const priced = levels.some((level) => level.cost_usd_per_1000_tasks !== null)
  const head = [
    '',
    '',
    'sessions',
    'tasks/s',
    'p50 ms',
    'p95 ms',
    'failed',
    'CPU s',
    'peak',
    ...(priced ? ['$/1,000'] : []),
  ]
  const rows = levels.map((level) => [
    level.kind,
    level.id,
    count(level.sessions),
    level.tasks_per_second?.toFixed(2) ?? '–',
    count(level.latency_ms?.p50),
    count(level.latency_ms?.p95),
    count(level.failed),
    level.usage?.cpu_seconds.toFixed(1) ?? '–',
    mebibytes(level.usage?.peak_memory_bytes),
    ...(priced ? [level.cost_usd_per_1000_tasks?.toFixed(4) ?? '–'] : []),
  ])
  const notes = levels.flatMap(({ kind, id, sessions, skipped, errors: [error] }) => {
    const name = `${kind} ${id} at ${count(sessions)}`
    return skipped ? `${name} was left out: ${skipped}` : error ? `${name} failed at ${error}` : []
  })
  return section('Concurrency', table(head, rows, 2), notes)
}

function section(title: string, body: string, notes: string[]): string {
  return [paint('bold', title), body, ...notes.map(plain)].join('\n')
}
