import { z } from 'zod'
import { probeSchema } from '../../setup/stacks/probe.ts'

const detectionArmSchema = z.object({
  id: z.string(),
  kind: z.enum(['browser', 'stack']),
  /** The id of its browser or stack. */
  source: z.string(),
  /** The OS that it is asked to pass for, where the browser has such profiles. */
  profile: z.string().nullable(),
  version: z.string().nullable(),
  skipped: z.boolean(),
  reason: z.string().nullable(),
  configured: z.boolean(),
})

export const detectionPlanSchema = z.object({
  creepjs_url: z.string().nullable(),
  arms: z.array(detectionArmSchema),
  /** The stacks as they were probed. An older plan has none. */
  stacks: z.array(probeSchema).optional(),
})

export type DetectionArm = z.infer<typeof detectionArmSchema>
export type DetectionPlan = z.infer<typeof detectionPlanSchema>
export type Detector = 'local' | 'creepjs'

export function detectorsOf({ creepjs_url }: DetectionPlan): Detector[] {
  return creepjs_url === null ? ['local'] : ['local', 'creepjs']
}

export function detectionCell(arm: Pick<DetectionArm, 'id'>, detector: Detector): string {
  return `${arm.id}/${detector}`
}

/** The plain name goes to CreepJS's screenshot, or to the local page's where there is no CreepJS. */
export function screenshotPath(plan: DetectionPlan, arm: Pick<DetectionArm, 'id'>, detector: Detector): string {
  const suffix = detector === detectorsOf(plan).at(-1) ? '' : `-${detector}`
  return `screenshots/${arm.id.replaceAll(/[^\w.@-]+/g, '_')}${suffix}.webp`
}
