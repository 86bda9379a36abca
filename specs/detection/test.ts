import { test as base, type TestContext } from 'vitest'
import { verdictOf } from '../../reporters/detection/verdict.ts'
import { type DetectorResult, detectorResultSchema } from '../../reporters/detection/schema.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import { type DetectionArm, detectionCell, detectionPlanSchema, type Detector, detectorsOf } from './plan-schema.ts'
import { annotateCalls } from '../run/annotate-calls.ts'
import { Run } from '../run/run.ts'
import { SCREENSHOT } from './evidence.ts'
import { scoreArm } from './scoring/score.ts'

const run = new Run(detectionPlanSchema)
const plan = run.plan.details

export const arms: DetectionArm[] = plan.arms.filter(({ skipped }) => !skipped)
export const detectors: Detector[] = detectorsOf(plan)

export const test = base.extend<{ resultOf: (arm: DetectionArm, detector: Detector) => Promise<DetectorResult> }>({
  resultOf: ({ task }, use) => use((arm, detector) => resultOf(arm, detector, task.context)),
})

async function resultOf(arm: DetectionArm, detector: Detector, context: TestContext): Promise<DetectorResult> {
  const creepjsUrl = detector === 'creepjs' ? run.drafted.creepjs_url : null
  const score = (stored: StoredCell): DetectorResult => scoreArm(detector, stored, run.context.scoring)
  const stored = await run.evidenceOf(detectionCell(arm, detector), context, {
    score,
    redo: async (earlier) => (await run.score(earlier, score)).error !== null,
    measure: async (settings, signal) =>
      (await import('./measure.ts')).measureArm(arm, creepjsUrl, settings, signal, run.drafted.stacks),
  })
  const result = detectorResultSchema.parse(await run.score(stored, score))
  context.task.meta.record = result
  context.task.meta.verdict = result.error ?? result.reason ?? verdictOf(result)
  if (run.context.annotate) await annotate(context, result, stored)
  return result
}

async function annotate(context: TestContext, result: DetectorResult, stored: StoredCell): Promise<void> {
  const { findings, stable, changed, evidence } = result
  for (const [name, value] of Object.entries(findings ?? {}))
    await context.annotate(`${name}: ${String(value)}`, 'finding')
  if (stable !== null)
    await context.annotate(`At a second launch: ${changed.join(', ') || 'no hash'} changed`, 'finding')
  const body = stored.bytes(SCREENSHOT)?.toString('base64')
  if (body) await context.annotate('Screenshot', 'image', { contentType: 'image/webp', body })
  await annotateCalls(context, stored)
  await context.annotate(evidence, 'evidence')
}
