import { loadavg } from 'node:os'
import type { Settings } from '../setup/config/load.ts'
import type { BenchCell, BenchPlan, Unit } from './plan-schema.ts'
import type { EvidenceFiles } from '../setup/evidence/cell-folder.ts'
import { measureComparison, type TimerFactory } from './comparison.ts'
import { measureLevel } from './concurrency.ts'
import { measureFootprint } from './footprint.ts'
import { contextTimer, processTimer } from './lifecycle.ts'
import { stackTimer } from './stack-calls.ts'
import { measureStore } from './store/measure.ts'
import { type Rig, withRig } from './rig.ts'

const TIMERS: Record<Unit, TimerFactory> = { process: processTimer, context: contextTimer, stack: stackTimer }

/** Runs one cell and gives its raw samples. Nothing is scored here, and nothing that it started outlives it. */
export async function measureCell(
  cell: BenchCell,
  plan: BenchPlan,
  settings: Settings,
  signal: AbortSignal,
): Promise<EvidenceFiles> {
  const [before] = loadavg()
  const samples = await withRig(plan, settings, signal, (rig) => samplesOf(cell, rig))
  return { 'samples.json': samples, 'load.json': { before, after: loadavg()[0] } }
}

function samplesOf(cell: BenchCell, rig: Rig): Promise<unknown> {
  if (cell.part === 'store') return measureStore(cell, rig.settings, rig.signal)
  if (cell.part === 'comparison') return measureComparison(cell, TIMERS[cell.unit], rig)
  return cell.part === 'level' ? measureLevel(cell, rig) : measureFootprint(cell, rig)
}
