import { isJson } from '../base/loose-json.ts'

export interface Difference {
  /** Such as `results[playwright · book-upc-table].correct_rate`. */
  path: string
  /** Undefined where that side has no such value. */
  before: unknown
  after: unknown
}

/** The fields that say which item of a list this is, so that one missing item does not shift all the others. */
const NAMING = ['suite', 'id', 'stack', 'against', 'browser', 'agent', 'model', 'task', 'run']

/** Every value in which two JSON values differ. Numbers may differ in their last digits, as they do between processors. */
export function differences(before: unknown, after: unknown, path = ''): Difference[] {
  if (before === after) return []
  if (typeof before === 'number' && typeof after === 'number' && Math.abs(before - after) <= 1e-12 * Math.abs(before))
    return []
  if (Array.isArray(before) && Array.isArray(after)) {
    const [first, second] = [namedItems(before), namedItems(after)]
    if (!first || !second) return among(new Map(before.entries()), new Map(after.entries()), (key) => `${path}[${key}]`)
    const order = (own: Map<string, unknown>, other: Map<string, unknown>): string =>
      [...own.keys()].filter((name) => other.has(name)).join(', ')
    return [
      ...among(first, second, (name) => `${path}[${name}]`),
      ...differences(order(first, second), order(second, first), `the order of ${path}`),
    ]
  }
  if (!isJson(before) || !isJson(after)) return [{ path, before, after }]
  return among(new Map(Object.entries(before)), new Map(Object.entries(after)), (key) =>
    path ? `${path}.${key}` : key,
  )
}

/** A value of a difference, short enough for a line. */
export function showValue(value: unknown): string {
  const text = value === undefined ? 'nothing' : JSON.stringify(value)
  return text.length > 80 ? `${text.slice(0, 79)}…` : text
}

function among<Key>(before: Map<Key, unknown>, after: Map<Key, unknown>, pathOf: (key: Key) => string): Difference[] {
  const keys = new Set([...before.keys(), ...after.keys()])
  return [...keys].flatMap((key) => differences(before.get(key), after.get(key), pathOf(key)))
}

function namedItems(items: unknown[]): Map<string, unknown> | undefined {
  const nameOf = (item: unknown): string =>
    typeof item === 'string'
      ? item
      : NAMING.flatMap((key) => {
          const value = isJson(item) ? item[key] : undefined
          return typeof value === 'number' ? `${key} ${value}` : typeof value === 'string' ? value : []
        }).join(' · ')
  const named = new Map(items.map((item) => [nameOf(item), item]))
  return named.size === items.length && !named.has('') ? named : undefined
}
