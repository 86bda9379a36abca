import { findingsOf } from '../../reporters/fidelity/findings.ts'
import { type ExerciseRecord, exerciseRecordSchema } from '../../reporters/fidelity/schema.ts'
import type { PlannedCell, Scorer } from '../run/suite.ts'
import { type FidelityPlan, fidelityPlanSchema, type Exercise, exerciseCell, REFERENCE } from './plan-schema.ts'
import { scoreExercise, scoreReference } from './scoring/score.ts'

export interface FidelityCell extends PlannedCell {
  /** Null for the reference. */
  asked: { stack: string; exercise: Exercise } | null
}

export const scorer: Scorer<FidelityPlan, FidelityCell, ExerciseRecord> = {
  planSchema: fidelityPlanSchema,
  resultSchema: exerciseRecordSchema,
  cells: ({ stacks, probes }) => [
    { id: REFERENCE, title: REFERENCE, asked: null },
    ...stacks.flatMap(({ id: stack }) =>
      probes.map((exercise) => ({
        id: exerciseCell(stack, exercise),
        heading: stack,
        title: exercise.id,
        asked: { stack, exercise },
      })),
    ),
  ],
  score(evidence, { plan, cell: { asked }, countTokens, scoring }) {
    const yardsticks = { countTokens, limits: plan.result_limits }
    return asked
      ? scoreExercise(asked.exercise, evidence, yardsticks, scoring)
      : scoreReference(plan.probes, evidence, yardsticks)
  },
  passes: ({ error }) => error === null,
  verdict: (result) => result.error ?? (findingsOf(result).join('; ') || result.action?.verdict || undefined),
}
