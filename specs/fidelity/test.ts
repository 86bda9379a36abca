import { test as base, type TestContext } from 'vitest'
import { findingsOf } from '../../reporters/fidelity/findings.ts'
import { type ProbeRecord, probeRecordSchema } from '../../reporters/fidelity/schema.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import { type FidelityPlan, fidelityPlanSchema, type Exercise, exerciseCell, REFERENCE } from './plan-schema.ts'
import type { Scorer } from '../../setup/evidence/scorer.ts'
import { Run } from '../run/run.ts'
import { annotateProbe } from './annotations.ts'
import { scoreExercise, scoreReference } from './scoring/score.ts'

const run = new Run(fidelityPlanSchema)
const plan = run.plan.details
const limits = plan.result_limits

export const probes: Exercise[] = plan.probes
export const stacks: string[] = plan.stacks.filter(({ skipped }) => !skipped).map(({ id }) => id)

export const test = base.extend<{
  reference: () => Promise<ProbeRecord>
  findingsOf: (stack: string, probe: Exercise) => Promise<ProbeRecord>
}>({
  reference: ({ task }, use) => use(() => reference(task.context)),
  findingsOf: ({ task }, use) => use((stack, probe) => probed(stack, probe, task.context)),
})

async function reference(context: TestContext): Promise<ProbeRecord> {
  const score: Scorer<FidelityPlan, ProbeRecord> = (stored, details, countTokens) =>
    scoreReference(details.probes, stored, { countTokens, limits })
  const stored = await run.evidenceOf(REFERENCE, context, {
    score,
    measure: async (settings, signal) => (await import('./reference.ts')).measureReference(settings, signal),
  })
  return keep(await run.score(stored, score), stored, context)
}

async function probed(stack: string, probe: Exercise, context: TestContext): Promise<ProbeRecord> {
  const probeIn = (details: FidelityPlan): Exercise => details.probes[probes.indexOf(probe)] ?? probe
  const score: Scorer<FidelityPlan, ProbeRecord> = (stored, details, countTokens) =>
    scoreExercise(probeIn(details), stored, { countTokens, limits }, run.context.scoring)
  const stored = await run.evidenceOf(exerciseCell(stack, probe), context, {
    score,
    measure: async (settings, signal) =>
      (await import('./measure.ts')).measureExercise(stack, probeIn(run.drafted), settings, signal, run.drafted.stacks),
  })
  return keep(await run.score(stored, score), stored, context)
}

async function keep(record: ProbeRecord, stored: StoredCell, context: TestContext): Promise<ProbeRecord> {
  context.task.meta.record = probeRecordSchema.parse(record)
  context.task.meta.verdict = record.error ?? (findingsOf(record).join('; ') || record.action?.verdict || undefined)
  if (run.context.annotate) await annotateProbe(context, record, stored)
  return record
}
