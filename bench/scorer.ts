import { type BenchRecord, benchRecordSchema } from '../reporters/bench/record.ts'
import { verdictOf } from '../reporters/bench/table.ts'
import type { PlannedCell, Scorer } from '../specs/run/suite.ts'
import { type BenchCell, type BenchPlan, benchPlanSchema } from './plan-schema.ts'
import { scoreCell } from './scoring/score.ts'

export const scorer: Scorer<BenchPlan, BenchCell & PlannedCell, BenchRecord> = {
  planSchema: benchPlanSchema,
  resultSchema: benchRecordSchema,
  cells: ({ cells }) => cells.map((cell) => ({ ...cell, title: cell.id })),
  score: (evidence, { plan, cell }) => scoreCell(cell, evidence, plan),
  passes: ({ errors }) => errors.length === 0,
  verdict: verdictOf,
}
