import { type Benchmark, type Comparison, NOISE_TARGET } from '../schema.ts'
import { FEWEST_UNITS } from '../../statistics/interval.ts'
import { count, plural } from '../../terminal.ts'
import { evidenceGate, gate, isOfFirstScoring } from '../../report/readiness.ts'
import type { Gate } from '../../report/schema.ts'

type OwnGate = Omit<Gate, 'suite'>

/** Chance alone takes a quiet machine close to the target, so the gate leaves it room. */
const NOISE_LIMIT = 2 * NOISE_TARGET

export function benchGates(document: Benchmark, comparisons: Comparison[]): OwnGate[] {
  if (isOfFirstScoring([document.harness, document.concurrency.harness])) {
    const judged = comparisons.filter(({ noise }) => noise && noise.twin.completed >= FEWEST_UNITS)
    return noiseGate(gapCheck(judged))
  }
  return [
    evidenceGate(
      shortfalls(document, comparisons),
      `Each arm had ${plural(document.iterations, 'iteration')}, and an arm that was entered twice shows the noise.`,
    ),
    ...noiseGate([...gapCheck(comparisons), ...loadCheck(document)]),
  ]
}

/** An arm's failed iterations are a result, and no shortfall, unless they leave the noise unknown. */
function shortfalls({ iterations }: Benchmark, comparisons: Comparison[]): string[] {
  if (comparisons.length === 0)
    return ['No start was timed, so the noise is unknown. Run "wirebench bench" without --concurrency.']
  if (iterations < FEWEST_UNITS)
    return [
      `Each arm had ${plural(iterations, 'iteration')}, and an interval needs ${FEWEST_UNITS}. Raise --iterations.`,
    ]
  if (comparisons.every(({ noise }) => !noise))
    return ['No arm was entered twice, so the noise is unknown. Name a browser with --browsers.']
  return comparisons.flatMap(({ label, arms, noise }) => {
    if (!noise) return []
    const pairs = Math.min(noise.twin.completed, arms.find(({ id }) => id === noise.arm)?.completed ?? 0)
    return pairs < FEWEST_UNITS
      ? `${label}: ${noise.arm}, which was entered twice, completed ${pairs} of ${iterations} iterations, and ${FEWEST_UNITS} are needed to know the noise.`
      : []
  })
}

interface Check {
  found: string
  isOver: boolean
  advice: string
}

function noiseGate(checks: Check[]): OwnGate[] {
  const found = checks.map((check) => check.found).join(' ')
  const failures = checks.filter(({ isOver }) => isOver).map((check) => `${check.found} ${check.advice}`)
  return found ? [gate('low_noise', failures.join(' '), found)] : []
}

function gapCheck(comparisons: Comparison[]): Check[] {
  const gaps = comparisons.flatMap(({ noise }) => noise?.differences.full_cycle ?? [])
  if (gaps.length === 0) return []
  const widest = Math.max(...gaps)
  const found = `The full cycles of an arm that was entered twice differ by ${count(widest * 100, 1)}%, and the limit is ${NOISE_LIMIT * 100}%.`
  return [{ found, isOver: widest > NOISE_LIMIT, advice: 'Measure on a quieter machine, or with more --iterations.' }]
}

/** Only a run's first reading is judged: the later ones hold its own work, and so grow with the size of the run. */
function loadCheck({ harness, load, concurrency }: Benchmark): Check[] {
  const isOneRun = harness.run_id === concurrency.harness.run_id
  const starts = [
    { what: 'the start', cores: harness.machine.cores, first: load[0] ?? (isOneRun ? concurrency.load[0] : undefined) },
    {
      what: 'the start of the --concurrency run',
      cores: concurrency.harness.machine.cores,
      first: isOneRun ? undefined : concurrency.load[0],
    },
  ]
  return starts.flatMap(({ what, cores, first }) =>
    first
      ? {
          found: `The load average at ${what} was ${count(first.before, 2)}, and the limit is ${cores}, one for each core.`,
          isOver: first.before > cores,
          advice: 'Measure when the machine is quiet.',
        }
      : [],
  )
}
