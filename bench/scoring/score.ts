import { wholeSession } from '../../reporters/bench/peak.ts'
import { type BenchRecord, loadSchema } from '../../reporters/bench/record.ts'
import type { Footprint } from '../../reporters/bench/schema.ts'
import type { BenchCell, BenchPlan, CellOf } from '../plan-schema.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import { usageOf } from '../../setup/evidence/timeline.ts'
import { type Samples, samplesSchemas } from '../evidence.ts'
import { scoreComparison } from './comparison.ts'
import { scoreLevel } from './level.ts'
import { scoreStore } from './store.ts'
import { resultsOf } from './tasks.ts'

/** A pure function of the plan and the cell's evidence. */
export function scoreCell(cell: BenchCell, stored: Pick<StoredCell, 'json'>, { prices }: BenchPlan): BenchRecord {
  const load = stored.json('load.json', loadSchema)
  switch (cell.part) {
    case 'comparison': {
      const samples = stored.json('samples.json', samplesSchemas.comparison)
      const errors = samples.flatMap(({ arm, iteration, failure }) =>
        failure ? `${arm}, iteration ${iteration}, ${failure.phase}: ${failure.error}` : [],
      )
      return { load, errors, comparison: scoreComparison(cell, samples) }
    }
    case 'level': {
      const level = scoreLevel(cell, stored.json('samples.json', samplesSchemas.level), prices)
      return { load, errors: level.errors, level }
    }
    case 'store': {
      const store = scoreStore(cell, stored.json('samples.json', samplesSchemas.store))
      return { load, errors: store.errors, store }
    }
    case 'footprint':
      return { load, ...scoreFootprint(cell, stored.json('samples.json', samplesSchemas.footprint)) }
  }
}

/** A session that failed at its work has not shown what that work takes. */
function scoreFootprint(
  cell: CellOf<'footprint'>,
  samples: Samples<'footprint'>,
): { errors: string[]; footprint: Footprint } {
  const known = { kind: cell.unit === 'stack' ? 'stack' : 'browser', id: cell.arm } as const
  const unknown = {
    peak_memory_bytes: null,
    idle: null,
    working: null,
    package_bytes: null,
    program_bytes: null,
    timeline: null,
  }
  if ('skipped' in samples) return { errors: [], footprint: { ...known, reason: samples.skipped, ...unknown } }

  const { session, timeline, package_bytes, program_bytes } = samples
  const errors = [...new Set(resultsOf(session).flatMap(({ error }) => error ?? []))]
  if (errors[0]) return { errors, footprint: { ...known, reason: errors[0], ...unknown, package_bytes, timeline } }
  const usage = {
    peak_memory_bytes: wholeSession({ reason: null, timeline })?.peak_memory_bytes ?? null,
    idle: usageOf(timeline, 'idle', 'working'),
    working: usageOf(timeline, 'working'),
  }
  return { errors, footprint: { ...known, reason: null, ...usage, package_bytes, program_bytes, timeline } }
}
