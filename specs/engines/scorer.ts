import { type EngineResult, engineResultSchema } from '../../reporters/engines/schema.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import type { PlannedCell, Scorer } from '../run/suite.ts'
import { type EngineCell, type EnginesPlan, enginesPlanSchema, type Work } from './plan-schema.ts'
import { scoreCell, workOf } from './scoring/score.ts'
import { verdictOf } from './scoring/verdict.ts'

export const scorer: Scorer<EnginesPlan, EngineCell & PlannedCell, EngineResult[]> = {
  planSchema: enginesPlanSchema,
  resultSchema: engineResultSchema.array(),
  cells: ({ cells }) =>
    cells.map((cell) => ({
      ...cell,
      heading: [cell.group, cell.variant].filter(Boolean).join(' · '),
      title: cell.browser,
    })),
  score: (evidence, { plan, cell, evidenceOf }) =>
    scoreCell(
      plan,
      cell,
      evidence,
      baselineFor(cell, plan, (id) => (id === cell.id ? evidence : evidenceOf(id))),
    ),
  passes: (results, plan) => gated(results, plan).every(({ failures }) => failures.length === 0),
  verdict: verdictOf,
}

/** With a gate target, its rivals' failures are published and do not fail the run. */
export function gated(results: EngineResult[], { gate }: EnginesPlan): EngineResult[] {
  return results.filter(({ browser }) => (gate ?? browser) === browser)
}

/** What the baseline browser made of the sites, for a cell that loads them. */
export function baselineFor(
  { group }: EngineCell,
  plan: EnginesPlan,
  evidenceOf: (id: string) => StoredCell | undefined,
): Work | undefined {
  if (group !== 'sites') return undefined
  const id = plan.cells.find((cell) => cell.group === 'sites' && cell.browser === plan.baseline)?.id
  const stored = id && evidenceOf(id)
  if (!stored)
    throw new Error(
      `The baseline browser, ${plan.baseline}, has not loaded the sites, so there is nothing to compare with.`,
    )
  return workOf(stored)
}
