import { quantile } from 'simple-statistics'
import { type ArmTimings, type Comparison, NOISE_TARGET, type Stats } from '../../reporters/bench/schema.ts'
import { spreadOf } from '../../reporters/statistics/describe.ts'
import { medianInterval } from '../../reporters/statistics/median-interval.ts'
import { type CellOf, twinOf, type Unit } from '../plan-schema.ts'
import type { Samples } from '../evidence.ts'

export const PHASES: Record<Unit, string[]> = {
  process: ['browser_launch', 'navigation', 'load', 'screenshot', 'browser_close', 'full_cycle'],
  context: ['context_creation', 'navigation', 'load', 'screenshot', 'context_close', 'full_cycle'],
  stack: [
    'handshake',
    'tool_list',
    'first_page',
    'cold_start',
    'navigate',
    'snapshot',
    'click',
    'screenshot',
    'agent_round',
    'late_content',
  ],
}

const LABELS: Record<Unit, string> = {
  process: 'A new browser process',
  context: 'A new context in a running browser',
  stack: 'MCP stacks',
}

export function scoreComparison(
  { unit, arms, twin }: CellOf<'comparison'>,
  samples: Samples<'comparison'>,
): Comparison {
  const phases = PHASES[unit]
  const timingsOf = (id: string): ArmTimings =>
    scoreArm(
      id,
      phases,
      samples.filter(({ arm }) => arm === id),
    )
  return {
    label: LABELS[unit],
    phases,
    arms: arms.map(timingsOf),
    noise: twin ? noiseOf(timingsOf(twin), timingsOf(twinOf(twin)), phases) : null,
  }
}

/** A failed iteration gives no sample, not even for the phases before its failure, as a later check may disprove them. */
function scoreArm(id: string, phases: string[], samples: Samples<'comparison'>): ArmTimings {
  const completed = samples.filter(({ failure }) => !failure)
  const failures = samples.flatMap(({ iteration, failure }) => (failure ? { iteration, ...failure } : []))
  const raw = phases.map((phase) => [phase, completed.flatMap(({ ms }) => ms[phase] ?? [])] as const)
  const reasonFor = (phase: string): string =>
    completed[0] ? (completed[0].unable[phase] ?? 'it gave no sign of this phase') : 'no iteration completed'
  return {
    id,
    completed: completed.length,
    errors: failures.length,
    failures,
    phases: Object.fromEntries(raw.map(([phase, values]) => [phase, statsOf(values)])),
    not_measured: Object.fromEntries(
      raw.flatMap(([phase, values]) => (values.length > 0 ? [] : [[phase, reasonFor(phase)]])),
    ),
    raw_ms: Object.fromEntries(raw),
  }
}

export function statsOf(values: number[]): Stats | null {
  const spread = spreadOf(values)
  if (!spread) return null
  const { n, min, max, mean, median } = spread
  return { min, max, avg: mean, median, p95: quantile(values, 0.95), n, median_interval: medianInterval(values) }
}

function noiseOf(arm: ArmTimings, twin: ArmTimings, phases: string[]): Comparison['noise'] {
  const gapAt = (phase: string): number | null => {
    const [first, second] = [arm.phases[phase]?.median, twin.phases[phase]?.median]
    return first && second ? Math.abs(first - second) / ((first + second) / 2) : null
  }
  const gap = gapAt('full_cycle')
  return {
    arm: arm.id,
    twin,
    differences: Object.fromEntries(phases.map((phase) => [phase, gapAt(phase)])),
    within_target: gap === null ? null : gap <= NOISE_TARGET,
  }
}
