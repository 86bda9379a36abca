import type { RunDetail } from '../../reporters/agentic/record.ts'
import { adjustmentsIn } from '../../setup/config/agent-selection.ts'
import type { Measurer, MeasuringJob } from '../run/suite.ts'
import { budgetOf } from './budget.ts'
import { Endurance } from './endurance.ts'
import { measureCell } from './measure.ts'
import type { AgenticPlan, Cell } from './plan-schema.ts'
import { setStage, type Stage } from './stage.ts'

export function open({ plan, run, settings }: MeasuringJob<AgenticPlan>): Measurer<Cell, RunDetail> {
  const budget = budgetOf(run, settings)
  const endurance = new Endurance()
  const settled = { ...settings, adjustments: adjustmentsIn(run.plan.config) }
  let stage: Promise<Stage> | undefined
  return {
    async measure(cell, signal) {
      stage ??= setStage(
        settings,
        plan.stacks.filter(({ skipped }) => !skipped).map(({ id }) => id),
      )
      await endurance.ready(signal)
      return measureCell({ cell, plan, stage: await stage, settings: settled, budget, signal })
    },
    again: ({ model }, result, evidence) => model !== null && endurance.wantsAnother(result, evidence),
    whyStop: () => endurance.givenUp ?? budget.spent ?? undefined,
    close: async () =>
      stage?.then(
        ({ server }) => server.close(),
        () => {},
      ),
  }
}
