import { test as base, type TestContext } from 'vitest'
import { type EngineResult, engineResultSchema } from '../../reporters/engines/schema.ts'
import { readCell, type StoredCell } from '../../setup/evidence/cell-folder.ts'
import { type EngineCell, enginesPlanSchema, type Work } from './plan-schema.ts'
import { Run } from '../run/run.ts'
import { scoreCell, whyLeftOut, workOf } from './scoring/score.ts'
import { verdictOf } from './scoring/verdict.ts'

const run = new Run(enginesPlanSchema)
const plan = run.plan.details

export const blocks: { title: string; cells: EngineCell[] }[] = Array.from(
  Map.groupBy(plan.cells, ({ group, variant }) => [group, variant].filter(Boolean).join(' · ')),
  ([title, cells]) => ({ title, cells }),
)

/** With a gate target, its rivals' failures are published and do not fail the run. */
export function isGated({ browser }: EngineCell): boolean {
  return (plan.gate ?? browser) === browser
}

export const test = base.extend<{ resultsOf: (cell: EngineCell) => Promise<EngineResult[]> }>({
  resultsOf: ({ task }, use) => use((cell) => resultsOf(cell, task.context)),
})

async function resultsOf(cell: EngineCell, context: TestContext): Promise<EngineResult[]> {
  const score = (stored: StoredCell): EngineResult[] => scoreCell(plan, cell, stored, baselineFor(cell))
  const stored = await run.evidenceOf(cell.id, context, {
    score,
    async measure(settings, signal) {
      const baseline = cell.browser === plan.baseline ? undefined : baselineFor(cell)
      const wanted = (site: string): boolean => !baseline || whyLeftOut(baseline, site) === null
      return (await import('./measure.ts')).measureCell({ cell, plan, wanted }, settings, signal)
    },
  })
  const results = engineResultSchema.array().parse(await run.score(stored, score))
  context.task.meta.record = results
  context.task.meta.verdict = verdictOf(results)
  if (!run.context.annotate) return results

  for (const { case: name, not_run, correct, runs, failures, events } of results) {
    await context.annotate(
      `${name}: ${not_run ?? `${correct} of ${runs} correct`}. ${failures.join('. ')}`,
      failures.length > 0 ? 'error' : 'case',
    )
    for (const { type, text } of events) await context.annotate(text, type)
  }
  await context.annotate(stored.path, 'evidence')
  return results
}

function baselineFor({ group }: EngineCell): Work | undefined {
  if (group !== 'sites') return undefined
  const id = plan.cells.find((cell) => cell.group === 'sites' && cell.browser === plan.baseline)?.id
  const stored = id && readCell(run.context.runDir, id)
  if (!stored)
    throw new Error(
      `The baseline browser, ${plan.baseline}, has not loaded the sites, so there is nothing to compare with.`,
    )
  return workOf(stored)
}
