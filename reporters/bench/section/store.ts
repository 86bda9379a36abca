import { amount, faults, notMeasured } from '../../report/figures.ts'
import { memory } from '../../report/memory.ts'
import type { Figure, PanelOf } from '../../report/panels.ts'
import { count } from '../../terminal.ts'
import type { Stats, StoreSize } from '../schema.ts'

export function storeTable(sizes: StoreSize[]): PanelOf<'table'> {
  const times = (stats: Stats | null): Figure[] => [amount(stats?.median, 'ms'), amount(stats?.p95, 'ms')]
  return {
    kind: 'table',
    title: 'Memory store',
    note: 'Qdrant, asked one question at a time. Times are of right answers, and include the network. Peak memory includes loading.',
    head: ['Tenants × facts', 'Load', 'Search', 'Search p95', 'Lookup', 'Lookup p95', 'Wrong answers', 'Peak memory'],
    rows: sizes.map(({ tenants, facts, errors, load_ms, search, lookup, answers, right, usage }) => [
      { text: `${count(tenants)} × ${count(facts)}`, note: errors.join('; ') || undefined },
      amount(load_ms, 'ms'),
      ...times(search),
      ...times(lookup),
      answers > 0 ? faults(answers - right, answers) : notMeasured(null),
      memory(usage, 'peak_memory_bytes'),
    ]),
  }
}
