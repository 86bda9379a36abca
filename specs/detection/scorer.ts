import { type DetectorResult, detectorResultSchema } from '../../reporters/detection/schema.ts'
import { verdictOf } from '../../reporters/detection/verdict.ts'
import type { PlannedCell, Scorer } from '../run/suite.ts'
import {
  type DetectionArm,
  detectionCell,
  type DetectionPlan,
  detectionPlanSchema,
  type Detector,
  detectorsOf,
} from './plan-schema.ts'
import { scoreArm } from './scoring/score.ts'

export interface DetectionCell extends PlannedCell {
  arm: DetectionArm
  detector: Detector
}

export const scorer: Scorer<DetectionPlan, DetectionCell, DetectorResult> = {
  planSchema: detectionPlanSchema,
  resultSchema: detectorResultSchema,
  cells: (plan) =>
    plan.arms.flatMap((arm) =>
      detectorsOf(plan).map((detector) => ({
        id: detectionCell(arm, detector),
        heading: arm.id,
        title: detector,
        arm,
        detector,
      })),
    ),
  score: (evidence, { cell, scoring }) => scoreArm(cell.detector, evidence, scoring),
  passes: ({ error }) => error === null,
  verdict: (result) => result.error ?? result.reason ?? verdictOf(result),
  isVoid: ({ error }) => error !== null,
}
