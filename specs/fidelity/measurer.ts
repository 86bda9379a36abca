import type { ExerciseRecord } from '../../reporters/fidelity/schema.ts'
import type { Measurer, MeasuringJob } from '../run/suite.ts'
import { measureExercise } from './measure.ts'
import type { FidelityPlan } from './plan-schema.ts'
import { measureReference } from './reference.ts'
import type { FidelityCell } from './scorer.ts'

export function open({ plan, settings }: MeasuringJob<FidelityPlan>): Measurer<FidelityCell, ExerciseRecord> {
  return {
    measure: ({ asked }, signal) =>
      asked
        ? measureExercise(asked.stack, asked.exercise, settings, signal, plan.stacks)
        : measureReference(settings, signal),
  }
}
