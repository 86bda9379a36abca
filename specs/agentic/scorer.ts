import { wasNotLearned } from '../../reporters/agentic/not-learned.ts'
import { type RunDetail, runDetailSchema } from '../../reporters/agentic/record.ts'
import type { PlannedCell, Scorer } from '../run/suite.ts'
import { type AgenticPlan, agenticPlanSchema, type Cell, cellsOf } from './plan-schema.ts'
import { scoreCell } from './scoring/score.ts'

export type AgenticCell = Cell & PlannedCell

export const scorer: Scorer<AgenticPlan, AgenticCell, RunDetail> = {
  planSchema: agenticPlanSchema,
  resultSchema: runDetailSchema,
  // A task has one address on the site, so two of its blocks cannot run at once.
  cells: ({ blocks }) =>
    blocks.flatMap((block) =>
      cellsOf(block).map((cell) => ({ ...cell, heading: `${block.task} · run ${block.run}`, occupies: block.task })),
    ),
  score: async (evidence, { plan, cell, countTokens, scoring }) =>
    (await scoreCell(plan, cell, evidence, countTokens, scoring)).record,
  passes: ({ correct }) => correct,
  verdict: ({ outcome, outcome_reason: reason, outcome_detail: detail }) =>
    reason ? `${outcome} (${reason}): ${detail?.split('\nThe stack showed', 1)[0]?.slice(0, 200)}` : outcome,
  isVoid: (result) => result.outcome === 'harness_error' && !wasNotLearned(result),
}
