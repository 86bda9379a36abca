import { median } from 'simple-statistics'
import { count, duration } from '../terminal.ts'
import type { Panel, PanelOf, Figure, Unit } from './panels.ts'

const MOST_SAMPLES = 100

export function inUnit(value: number | null | undefined, unit: Unit): string {
  if (value == null) return '–'
  if (unit === 'ms') return duration(value)
  if (unit !== 'bytes') return count(value, Math.abs(value) < 100 ? 1 : 0)
  return value < 2 ** 30
    ? `${count(value / 2 ** 20, value < 2 ** 20 * 10 ? 1 : 0)} MiB`
    : `${count(value / 2 ** 30, 2)} GiB`
}

export function amount(value: number | null | undefined, unit: Unit, note?: string): Figure {
  return { text: inUnit(value, unit), value: value ?? null, note }
}

/** Never rounded up to all or down to none, since one miss in a thousand is the news. */
export function percent(share: number | null | undefined): string {
  if (share == null) return '–'
  if (share > 0.99 && share < 1) return '>99%'
  return share > 0 && share < 0.01 ? '<1%' : `${count(share * 100)}%`
}

export function notMeasured(reason: string | null): Figure {
  return { text: '–', value: null, note: reason ?? 'not measured' }
}

/** A count of things that should not happen. */
export function faults(found: number, of: number, note?: string): Figure {
  return { text: `${count(found)} of ${count(of)}`, value: found, note, tone: found > 0 ? 'bad' : 'good' }
}

/** One row of a distribution, or none if nothing was measured. */
export function sampled(label: string, values: number[], stack?: string): PanelOf<'distribution'>['series'] {
  if (values.length === 0) return []
  const sorted = values.toSorted((a, b) => a - b)
  return [{ label, stack, n: values.length, median: median(sorted), samples: thin(sorted, MOST_SAMPLES) }]
}

/** A block of remarks, or none if there is nothing to say. */
export function list(title: string, items: string[]): Panel[] {
  return items.length > 0 ? [{ kind: 'list', title, note: '', items }] : []
}

/** At most `most` items, evenly spaced, with the first and the last. */
export function thin<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items
  const kept = new Set(Array.from({ length: most }, (_, step) => Math.round((step * (items.length - 1)) / (most - 1))))
  return items.filter((_, index) => kept.has(index))
}
