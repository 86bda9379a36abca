import { mean, sampleVariance, sum } from 'simple-statistics'
import { z } from 'zod'
import { bootstrapMean } from './bootstrap.ts'
import { detectableDifference, detectableRatio } from './detectable.ts'
import { signTest } from './exact.ts'
import { byFamily } from './families.ts'
import { ALPHA, intervalSchema, noIntervalSchema, whyNoInterval } from './interval.ts'
import { criticalT, tailsBeyond } from './student.ts'

export const changeSchema = z.object({
  n: z.number().describe('How many pairs of values this rests on, such as tasks'),
  scale: z.enum(['difference', 'ratio']).describe('A difference of rates, or a geometric mean of ratios'),
  estimate: z.number().nullable(),
  interval: intervalSchema.nullable(),
  no_interval: noIntervalSchema,
  p_value: z.number().nullable().describe("Student's paired test, or the exact sign test where the interval is null"),
  p_adjusted: z.number().nullable().describe("After Holm's correction for the comparisons made with it"),
  detectable: z
    .number()
    .nullable()
    .describe('The smallest change that would be found four times in five. For a ratio, 0.2 stands for 1.2 times'),
  verdict: z.enum(['higher', 'lower', 'not_distinguishable', 'not_measured']),
})

export type Change = z.infer<typeof changeSchema>

/**
 * One quantity on both sides, with one pair of values for each task. A ratio leaves out pairs that hold a 0. The pairs of
 * one family count as one unit in the interval and the test.
 */
export interface Paired {
  scale: Change['scale']
  pairs: [before: number, after: number, family?: string][]
}

/**
 * Judges comparisons that are made together, and gives the function that looks one up. Where nothing differs, the chance
 * that any of them is called higher or lower is about 5%.
 */
export function judgeTogether(family: Paired[]): (member: Paired) => Change {
  const adjusted = holm(family.map((member) => [member, test(member)]))
  return (member) => changeOf(member, adjusted.get(member), Math.max(1, adjusted.size))
}

/** The same tests with no intervals, which take most of the time. */
export function directionsOf(family: Paired[]): ('higher' | 'lower' | 'same')[] {
  const tested = family.map((member): [Paired, Tested] => [member, test(member)])
  const adjusted = holm(tested)
  return tested.map(([member, { values, p }]) =>
    (adjusted.get(member) ?? p) < ALPHA ? (mean(values) > 0 ? 'higher' : 'lower') : 'same',
  )
}

type Tested = { values: number[]; p: number } & Pick<Change, 'n' | 'no_interval'>

function holm(all: [Paired, Tested][]): Map<Paired, number> {
  const tested = all.filter(([, { no_interval }]) => no_interval === null).sort(([, a], [, b]) => a.p - b.p)
  let highest = 0
  return new Map(
    tested.map(([member, { p }], index) => [
      member,
      (highest = Math.min(1, Math.max(highest, p * (tested.length - index)))),
    ]),
  )
}

function test({ scale, pairs }: Paired): Tested {
  const usable = pairs.filter(([before, after]) => scale !== 'ratio' || (before > 0 && after > 0))
  const units = byFamily(usable, ([, , family]) => family).map((unit) =>
    unit.map(([before, after]) => (scale === 'ratio' ? Math.log(after / before) : after - before)),
  )
  const means = units.map((unit) => mean(unit))
  const values = units.length === usable.length ? means : weighted(units)
  const no_interval = whyNoInterval(means)
  const p = no_interval ? signTest(means) : tailsBeyond(mean(values) / standardError(values), values.length - 1)
  return { n: usable.length, values, p, no_interval }
}

/** One value for each unit. Their mean is the mean over all tasks, and their standard error is the clustered one. */
function weighted(units: number[][]): number[] {
  const all = units.flat()
  const centre = mean(all)
  return units.map((unit) => centre + ((sum(unit) - centre * unit.length) * units.length) / all.length)
}

// A sign test needs no correction: it decides only if six or more tasks all moved by exactly the same amount, which
// chance does far more rarely than its p-value allows for.
function changeOf(member: Paired, adjusted: number | undefined, comparisons: number): Change {
  const { n, values, p, no_interval } = test(member)
  const { scale } = member
  if (n === 0) {
    const nothing = { estimate: null, interval: null, p_value: null, p_adjusted: null, detectable: null }
    return { n, scale, ...nothing, no_interval, verdict: 'not_measured' }
  }

  const centre = mean(values)
  const bounds = no_interval ? null : scale === 'ratio' ? bootstrapMean(values) : studentInterval(values)
  const onScale = (value: number): number => (scale === 'ratio' ? Math.exp(value) : Math.max(-1, Math.min(1, value)))
  const p_adjusted = adjusted ?? p
  const clear = p_adjusted < ALPHA && (!bounds || bounds.low > 0 || bounds.high < 0)
  return {
    n,
    scale,
    estimate: onScale(centre),
    interval: bounds && { low: onScale(bounds.low), high: onScale(bounds.high) },
    no_interval,
    p_value: p,
    p_adjusted,
    detectable: no_interval === 'too_few' ? null : detectableIn(values, scale, comparisons),
    verdict: clear ? (centre > 0 ? 'higher' : 'lower') : 'not_distinguishable',
  }
}

function detectableIn(values: number[], scale: Change['scale'], comparisons: number): number | null {
  const variance = sampleVariance(values)
  if (scale === 'ratio') return whyNoInterval(values) ? null : detectableRatio(values.length, variance, comparisons)
  const size = Math.abs(mean(values))
  return detectableDifference(values.length, Math.max(0, variance - size * (1 - size)), comparisons)
}

function studentInterval(values: number[]): NonNullable<Change['interval']> {
  const half = criticalT(ALPHA, values.length - 1) * standardError(values)
  return { low: mean(values) - half, high: mean(values) + half }
}

function standardError(values: number[]): number {
  return Math.sqrt(sampleVariance(values) / values.length)
}
