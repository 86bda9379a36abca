import { createHash } from 'node:crypto'
import { mean, quantileSorted } from 'simple-statistics'
import { ALPHA, type Interval, Z_95 } from './interval.ts'
import { criticalT } from './student.ts'

const RESAMPLES = 2000

let draws = Buffer.alloc(0)
let lastPicks = new Uint32Array(0)

/**
 * A percentile bootstrap of the mean. The same values give the same interval, in any order. Percentiles alone are too
 * narrow for a few values, so they are widened as far as Student's interval is wider than the normal one.
 */
export function bootstrapMean(values: number[]): Interval {
  const sorted = values.toSorted((a, b) => a - b)
  const { length } = sorted
  const picks = picksAmong(length)
  const means = new Float64Array(RESAMPLES)
  for (let resample = 0, pick = 0; resample < RESAMPLES; resample++) {
    let total = 0
    for (let index = 0; index < length; index++) total += sorted[picks[pick++] ?? 0] ?? 0
    means[resample] = total / length
  }
  const ordered = Array.from(means.sort())

  const centre = mean(sorted)
  const widening = (criticalT(ALPHA, length - 1) / Z_95) * Math.sqrt(length / (length - 1))
  const end = (share: number): number => centre + (quantileSorted(ordered, share) - centre) * widening
  return { low: end(ALPHA / 2), high: end(1 - ALPHA / 2) }
}

/** Which value each place of each resample takes. Intervals come in runs of one size, so the last answer is kept. */
function picksAmong(length: number): Uint32Array {
  if (lastPicks.length === RESAMPLES * length) return lastPicks
  const bytes = seededBytes(RESAMPLES * length * 4)
  lastPicks = new Uint32Array(RESAMPLES * length).map((_, pick) => bytes.readUInt32LE(pick * 4) % length)
  return lastPicks
}

// A longer SHAKE output begins with the shorter one, so what was asked for earlier changes nothing.
function seededBytes(outputLength: number): Buffer {
  if (draws.length < outputLength) draws = createHash('shake256', { outputLength }).update('wirebench').digest()
  return draws
}
