import { afterAll, beforeAll, test as base, type TestContext } from 'vitest'
import { runDetailSchema } from '../../reporters/agentic/record.ts'
import { agenticPlanSchema, type Block, type Cell, cellsOf } from '../../setup/evidence/agentic-plan.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import { ownBlocks } from '../../setup/evidence/run-folder.ts'
import { Budget } from '../../setup/gateway/budget.ts'
import { type Measurement, Run } from '../run/run.ts'
import { annotateCell } from './annotations.ts'
import { Endurance } from './endurance.ts'
import './matchers.ts'
import { type Scored, scoreCell } from './scoring/score.ts'
import type { Stage } from './stage.ts'

const run = new Run(agenticPlanSchema)
const plan = run.plan.details
const endurance = new Endurance((reason) => run.stop(reason))
let stage: Promise<Stage> | undefined
let budget: Budget | undefined

export const blocks: (Block & { cells: Cell[] })[] = ownBlocks(plan.blocks, run.plan.shard).map((block) => ({
  ...block,
  cells: cellsOf(block),
}))

export const test = base.extend<{ evidenceOf: (cell: Cell) => Promise<Scored> }>({
  evidenceOf: ({ task }, use) => use((cell) => evidenceOf(cell, task.context)),
})

afterAll(async () => {
  await stage?.then(
    ({ server }) => server.close(),
    () => {},
  )
})

const turns = new Map<string, Promise<void>>()

/** A task has one address on the site, so with several jobs its blocks take turns. */
export function takeTurn({ task }: Block): void {
  beforeAll(async () => {
    const before = turns.get(task)
    const { promise, resolve } = Promise.withResolvers<void>()
    turns.set(task, promise)
    await before
    return () => resolve()
  })
}

async function evidenceOf(cell: Cell, context: TestContext): Promise<Scored> {
  const score = (stored: StoredCell): Promise<Scored> =>
    scoreCell(plan, cell, stored, run.countTokens, run.context.scoring)
  const measurement: Measurement = {
    redo: async (stored) => (await score(stored)).grade.outcome === 'harness_error',
    async measure(settings, signal) {
      const [{ setStage }, { measureCell }] = await Promise.all([import('./stage.ts'), import('./measure.ts')])
      stage ??= setStage(
        settings,
        plan.stacks.filter(({ skipped }) => !skipped).map(({ id }) => id),
      )
      budget ??= new Budget(settings)
      await endurance.ready(signal)
      return measureCell({ cell, plan, stage: await stage, settings, budget, signal })
    },
  }
  let scored = await score(await run.evidenceOf(cell.id, context, measurement))
  if (context.task.meta.source === 'measured' && cell.model !== null) {
    while (endurance.wantsAnother(scored)) scored = await score(await run.measure(cell.id, context, measurement))
    if (budget?.spent) run.stop(budget.spent)
  }
  const { outcome, reason, detail } = scored.grade
  context.task.meta.record = runDetailSchema.parse(scored.record)
  context.task.meta.verdict = reason ? `${outcome} (${reason}): ${detail?.slice(0, 200)}` : outcome
  if (run.context.annotate) await annotateCell(context, scored)
  return scored
}
