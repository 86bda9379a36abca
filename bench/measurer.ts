import type { BenchRecord } from '../reporters/bench/record.ts'
import type { Measurer, MeasuringJob } from '../specs/run/suite.ts'
import { measureCell } from './measure.ts'
import type { BenchCell, BenchPlan } from './plan-schema.ts'

export function open({ plan, settings }: MeasuringJob<BenchPlan>): Measurer<BenchCell, BenchRecord> {
  return { measure: (cell, signal) => measureCell(cell, plan, settings, signal) }
}
