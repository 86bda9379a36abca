import type { Timeline, Usage } from '../../setup/evidence/timeline.ts'
import type { Figure } from './panels.ts'
import { amount, thin } from './figures.ts'

const MOST_POINTS = 300

export const MEMORY_AXES = { x: { label: 'Time', unit: 'ms' }, y: { label: 'Memory', unit: 'bytes' } } as const

export function memory(usage: Usage | null, key: 'peak_memory_bytes' | 'mean_memory_bytes'): Figure {
  return amount(usage?.[key], 'bytes', usage?.basis === 'rss' ? 'summed RSS, too high to rank on' : undefined)
}

/** The readings to draw. The highest is always among them, since the legend gives it as the peak. */
export function memoryPoints(timeline: Timeline | null): [ms: number, bytes: number][] {
  const points = (timeline?.samples ?? []).flatMap(({ t_ms, memory_bytes: bytes }): [number, number][] =>
    bytes === null ? [] : [[t_ms, bytes]],
  )
  const peak = points.reduce((most, [, bytes]) => Math.max(most, bytes), 0)
  const kept = new Set([...thin(points, MOST_POINTS), points.find(([, bytes]) => bytes === peak)])
  return points.filter((point) => kept.has(point))
}
