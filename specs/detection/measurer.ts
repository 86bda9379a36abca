import type { DetectorResult } from '../../reporters/detection/schema.ts'
import type { Measurer, MeasuringJob } from '../run/suite.ts'
import { measureArm } from './measure.ts'
import type { DetectionPlan } from './plan-schema.ts'
import type { DetectionCell } from './scorer.ts'

export function open({ plan, settings }: MeasuringJob<DetectionPlan>): Measurer<DetectionCell, DetectorResult> {
  return {
    measure: ({ arm, detector }, signal) =>
      measureArm(arm, detector === 'creepjs' ? plan.creepjs_url : null, settings, signal, plan.stacks),
  }
}
