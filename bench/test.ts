import { test as base, type TestContext } from 'vitest'
import { type BenchRecord, benchRecordSchema } from '../reporters/bench/record.ts'
import { verdictOf } from '../reporters/bench/table.ts'
import { type BenchCell, benchPlanSchema } from './plan-schema.ts'
import type { StoredCell } from '../setup/evidence/cell-folder.ts'
import { Run } from '../specs/run/run.ts'
import { scoreCell } from './scoring/score.ts'

const run = new Run(benchPlanSchema)
const plan = run.plan.details

export const cells: BenchCell[] = plan.cells

export const test = base.extend<{ evidenceOf: (cell: BenchCell) => Promise<BenchRecord> }>({
  evidenceOf: ({ task }, use) => use((cell) => evidenceOf(cell, task.context)),
})

async function evidenceOf(cell: BenchCell, context: TestContext): Promise<BenchRecord> {
  const score = (stored: StoredCell): BenchRecord => scoreCell(cell, stored, plan)
  const stored = await run.evidenceOf(cell.id, context, {
    score,
    measure: async (settings, signal) => (await import('./measure.ts')).measureCell(cell, plan, settings, signal),
  })
  const record = benchRecordSchema.parse(await run.score(stored, score))
  context.task.meta.record = record
  context.task.meta.verdict = verdictOf(record)
  return record
}
