import { wholeSession } from './peak.ts'
import { type ArmTimings, type Benchmark, benchmarkSchema } from './schema.ts'
import { readPublished } from '../published.ts'
import { pinsSchema } from '../compare/pins.ts'
import { type ComparedArm, cost, type SideOf } from '../compare/side.ts'

type Arm = Benchmark['arms'][number]

const LEAD_PHASES = ['cold_start', 'full_cycle']

export const sideOf: SideOf = (outputDir, file) => {
  const benchmark = readPublished(outputDir, file, benchmarkSchema)
  const { harness, arms, concurrency } = benchmark
  const measured = [...arms, ...concurrency.arms].filter(({ skipped }) => !skipped)
  return {
    harness,
    partRunId: concurrency.harness.run_id,
    problems: harness.complete && !concurrency.harness.complete ? ['has an incomplete concurrency part'] : [],
    arms: [...new Map(measured.map((arm) => [`${arm.kind} ${arm.id}`, arm])).values()].map((arm) =>
      armOf(benchmark, arm),
    ),
  }
}

function armOf(
  { harness, lifecycle, stacks, footprint, concurrency, headful }: Benchmark,
  { kind, id, version }: Arm,
): ComparedArm {
  // The label keeps a headful measurement from being paired with a headless one.
  const labelled = (label: string, windowed: boolean): string => (windowed ? `headful ${label}` : label)
  const cycles = Object.entries(kind === 'stack' ? { stack: stacks } : lifecycle).flatMap(([label, comparison]) =>
    (comparison?.arms ?? []).filter((arm) => arm.id === id).map((arm) => ({ ...arm, label: labelled(label, headful) })),
  )
  const levels = concurrency.results
    .filter((level) => level.id === id && (level.kind === 'stack') === (kind === 'stack') && level.skipped === null)
    .map((level) => ({ ...level, label: labelled(`${level.sessions} at once (${level.kind})`, concurrency.headful) }))
  const own = footprint.find((entry) => entry.kind === kind && entry.id === id)
  const session = own && wholeSession(own)
  const trials = [
    ...cycles.map(({ label, completed, errors }) => ({ label, passes: completed, runs: completed + errors })),
    ...levels.map(({ label, succeeded, failed }) => ({
      label,
      passes: succeeded ?? 0,
      runs: (succeeded ?? 0) + (failed ?? 0),
    })),
  ]
  const pinned = [harness, concurrency.harness].map(
    ({ run_config }) => pinsSchema.safeParse(run_config.pins).data?.stacks[id],
  )
  const [first] = pinned
  const hashes = new Set(pinned.flatMap((part) => part?.dialect_code_sha256 ?? []))
  return {
    kind,
    ...(kind === 'stack' && first && { dialect: { id: first.dialect, sha256: [...hashes].join() } }),
    names: [id],
    version,
    steady: false,
    cases: new Map(trials.filter(({ runs }) => runs > 0).map(({ label, ...counts }) => [label, counts])),
    costs: [
      ...cycles.flatMap(({ label, raw_ms, failures }) =>
        Object.entries(raw_ms).map(([phase, times]) => ({
          ...cost(`Time, ${label}: ${phase}`, 'time', byIteration(times, failures)),
          lead: LEAD_PHASES.includes(phase),
        })),
      ),
      ...levels.map(({ label, latency_ms }) => cost(`Time, ${label}: p50`, 'time', [latency_ms?.p50])),
      cost('Memory, idle', 'memory', [own?.idle?.basis === 'pss' ? own.idle.mean_memory_bytes : null]),
      { ...cost('Memory, peak', 'memory', [session?.basis === 'pss' ? session.peak_memory_bytes : null]), lead: true },
      cost('Memory, working', 'memory', [own?.working?.basis === 'pss' ? own.working.peak_memory_bytes : null]),
    ],
  }
}

/** A failed iteration keeps its place, or each later one would be paired with the other arm's turn before. */
function byIteration(times: number[], failures: ArmTimings['failures']): (number | null)[] {
  return failures.reduce<(number | null)[]>((placed, { iteration }) => placed.toSpliced(iteration - 1, 0, null), times)
}
