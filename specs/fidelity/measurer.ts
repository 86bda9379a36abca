import type { ProbeRecord } from '../../reporters/fidelity/schema.ts'
import type { Measurer, MeasuringJob } from '../run/suite.ts'
import { measureProbe } from './measure.ts'
import type { FidelityPlan } from './plan-schema.ts'
import { measureReference } from './reference.ts'
import type { FidelityCell } from './scorer.ts'

export function open({ settings }: MeasuringJob<FidelityPlan>): Measurer<FidelityCell, ProbeRecord> {
  return {
    measure: ({ asked }, signal) =>
      asked ? measureProbe(asked.stack, asked.probe, settings, signal) : measureReference(settings, signal),
  }
}
