import { max, mean, quantile } from 'simple-statistics'
import type { Level } from '../../reporters/bench/schema.ts'
import type { BenchPlan, CellOf } from '../plan-schema.ts'
import { type Usage, usageOf } from '../../setup/evidence/timeline.ts'
import type { Samples } from '../evidence.ts'
import { resultsOf } from './tasks.ts'

const GIB = 2 ** 30
const HOUR_SECONDS = 3600

const NOT_MEASURED = {
  succeeded: null,
  failed: null,
  errors: [],
  total_time_ms: null,
  tasks_per_second: null,
  latency_ms: null,
  avg_ms: {},
  usage: null,
  cost_usd_per_1000_tasks: null,
  timeline: null,
}

export function scoreLevel(cell: CellOf<'level'>, samples: Samples<'level'>, prices: BenchPlan['prices']): Level {
  const known = { kind: cell.unit, id: cell.arm, sessions: cell.sessions }
  if ('skipped' in samples) return { ...known, skipped: samples.skipped, ...NOT_MEASURED }

  // A gap in the dialect that we learned says nothing of the stack's throughput.
  const gap = samples.sessions
    .flatMap(({ tasks }) => tasks.flatMap(({ task }) => task?.facts.stops ?? []))
    .find(({ reason }) => reason === 'not_learned')
  if (gap) return { ...known, skipped: `the learned dialect fell short: ${gap.detail}`, ...NOT_MEASURED }

  const results = samples.sessions.flatMap(resultsOf)
  const done = results.filter(({ error }) => error === null)
  const valuesOf = (phase: string): number[] => done.flatMap(({ ms }) => ms[phase] ?? [])
  const phases = new Set(done.flatMap(({ ms }) => Object.keys(ms)))
  const timeline = cell.remote ? null : samples.timeline
  const usage = timeline && usageOf(timeline)
  return {
    ...known,
    skipped: null,
    succeeded: done.length,
    failed: results.length - done.length,
    errors: [...new Set(results.flatMap(({ error }) => error ?? []))],
    total_time_ms: samples.total_ms,
    tasks_per_second: done.length / (samples.total_ms / 1000),
    latency_ms: done.length > 0 ? percentilesOf(valuesOf('task')) : null,
    avg_ms: Object.fromEntries([...phases].map((phase) => [phase, mean(valuesOf(phase))])),
    usage,
    cost_usd_per_1000_tasks: costOf(usage, done.length, prices),
    timeline,
  }
}

function percentilesOf(values: number[]): Level['latency_ms'] {
  return { p50: quantile(values, 0.5), p95: quantile(values, 0.95), p99: quantile(values, 0.99), max: max(values) }
}

/** The tasks that succeeded pay for those that failed, and for start-up. */
function costOf(usage: Usage | null, tasks: number, prices: BenchPlan['prices']): number | null {
  if (!prices || tasks === 0 || usage?.basis !== 'pss' || usage.mean_memory_bytes === null) return null
  const gibSeconds = (usage.mean_memory_bytes / GIB) * (usage.duration_ms / 1000)
  return ((usage.cpu_seconds * prices.vcpuHour + gibSeconds * prices.gibHour) / HOUR_SECONDS / tasks) * 1000
}
