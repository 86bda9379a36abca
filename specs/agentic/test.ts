import { afterAll, beforeAll, test as base, type TestContext } from 'vitest'
import { runDetailSchema } from '../../reporters/agentic/record.ts'
import { type AgenticPlan, agenticPlanSchema, type Block, type Cell, cellsOf } from './plan-schema.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import { ownBlocks } from '../../setup/evidence/run-folder.ts'
import type { Scorer } from '../../setup/evidence/scorer.ts'
import { Budget } from '../../setup/witnesses/gateway/budget.ts'
import { storedUsage } from '../../setup/witnesses/gateway/spending.ts'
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
let budget: Promise<Budget> | undefined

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

function budgetOf(): Promise<Budget> {
  return (budget ??= run.settings().then((settings) => {
    const isLimited = (settings.maxTokens ?? settings.maxCost) !== undefined
    return new Budget(settings, isLimited ? storedUsage({ dir: run.context.runDir, plan: run.plan }) : [])
  }))
}

/** A cell carries its truth, which differs between the stored plan and the drafted one if it holds a secret. */
function cellIn(details: AgenticPlan, cell: Cell): Cell {
  if (details === plan) return cell
  const block = details.blocks.find(({ task, run }) => task === cell.block.task && run === cell.block.run)
  return { ...cell, block: block ?? cell.block }
}

async function evidenceOf(cell: Cell, context: TestContext): Promise<Scored> {
  const scorer: Scorer<AgenticPlan, Scored> = (stored, details, countTokens) =>
    scoreCell(details, cellIn(details, cell), stored, countTokens, run.context.scoring)
  const score = (stored: StoredCell): Promise<Scored> => run.score(stored, scorer)
  if (!run.context.replay && cell.model !== null) {
    const { spent } = await budgetOf()
    if (spent) run.stop(spent)
  }
  const measurement: Measurement<AgenticPlan> = {
    score: scorer,
    redo: async (stored) => (await score(stored)).grade.outcome === 'harness_error',
    async measure(settings, signal) {
      const [{ setStage }, { measureCell }] = await Promise.all([import('./stage.ts'), import('./measure.ts')])
      stage ??= setStage(
        settings,
        plan.stacks.filter(({ skipped }) => !skipped).map(({ id }) => id),
      )
      await endurance.ready(signal)
      return measureCell({
        cell: cellIn(run.drafted, cell),
        plan: run.drafted,
        stage: await stage,
        settings,
        budget: await budgetOf(),
        signal,
      })
    },
  }
  let scored = await score(await run.evidenceOf(cell.id, context, measurement))
  if (context.task.meta.source === 'measured' && cell.model !== null) {
    while (endurance.wantsAnother(scored)) scored = await score(await run.measure(cell.id, context, measurement))
    const { spent } = await budgetOf()
    if (spent) run.stop(spent)
  }
  const { outcome, reason, detail } = scored.grade
  context.task.meta.record = runDetailSchema.parse(scored.record)
  context.task.meta.verdict = reason ? `${outcome} (${reason}): ${detail?.slice(0, 200)}` : outcome
  if (run.context.annotate) await annotateCell(context, scored)
  return scored
}
