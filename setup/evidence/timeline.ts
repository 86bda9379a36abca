import { z } from 'zod'

export const memoryBasisSchema = z
  .enum(['pss', 'rss'])
  .describe(
    'Summed RSS counts a shared page once for each process and reads about three times too high. Never rank on it',
  )

const sampleSchema = z.object({
  t_ms: z.number(),
  processes: z.number(),
  cpu_ms: z.number().describe('CPU time of the whole tree so far, ended processes included'),
  memory_bytes: z.number().nullable().describe('Null where it could not be read, or was left out to spare the machine'),
})

/** What the sampler saw of a process tree. Times count from the sampler's start. */
export const timelineSchema = z.object({
  basis: memoryBasisSchema,
  samples: z.array(sampleSchema),
  marks: z.array(z.object({ t_ms: z.number(), name: z.string() })),
  sampler_cpu_ms: z.number().describe("The sampler's own work, which is not in the samples"),
})

export const usageSchema = z.object({
  basis: memoryBasisSchema,
  duration_ms: z.number(),
  cpu_seconds: z.number(),
  cpu_percent: z.number().describe('Of one core'),
  peak_memory_bytes: z.number().nullable(),
  mean_memory_bytes: z.number().nullable().describe('Weighted by time'),
})

export type Sample = z.infer<typeof sampleSchema>
export type Timeline = z.infer<typeof timelineSchema>
export type Usage = z.infer<typeof usageSchema>

/** Between two marks, or from the start, or to the end. Null if a mark is missing or no process was seen there. */
export function usageOf({ basis, samples, marks }: Timeline, from?: string, to?: string): Usage | null {
  const at = (mark: string): number => marks.find(({ name }) => name === mark)?.t_ms ?? Number.NaN
  const [start, end] = [from === undefined ? -Infinity : at(from), to === undefined ? Infinity : at(to)]
  const inside = samples.filter(({ t_ms }) => t_ms >= start && t_ms <= end)
  const [first, last] = [inside[0], inside.at(-1)]
  if (!first || !last || first === last || inside.every(({ processes }) => processes === 0)) return null

  const duration_ms = last.t_ms - first.t_ms
  const cpuMs = last.cpu_ms - first.cpu_ms
  const readings = inside.flatMap(({ t_ms, memory_bytes: bytes }) => (bytes === null ? [] : { t_ms, bytes }))
  const peak = readings.reduce((most, { bytes }) => Math.max(most, bytes), 0)
  return {
    basis,
    duration_ms,
    cpu_seconds: cpuMs / 1000,
    cpu_percent: (100 * cpuMs) / duration_ms,
    peak_memory_bytes: peak > 0 ? peak : null,
    mean_memory_bytes: peak > 0 ? meanOverTime(readings) : null,
  }
}

function meanOverTime(readings: { t_ms: number; bytes: number }[]): number {
  let [area, span] = [0, 0]
  for (const [index, { t_ms, bytes }] of readings.entries()) {
    const before = readings[index - 1] ?? { t_ms, bytes }
    area += ((bytes + before.bytes) / 2) * (t_ms - before.t_ms)
    span += t_ms - before.t_ms
  }
  return Math.round(span > 0 ? area / span : (readings[0]?.bytes ?? 0))
}
