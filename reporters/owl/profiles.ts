import type { DetectionArm } from '../../specs/detection/plan-schema.ts'
import type { DetectionDocument } from '../detection/schema.ts'
import { creepjsSchema } from './schemas.ts'

type Arm = DetectionDocument['arms'][number] & Pick<DetectionArm, 'source' | 'profile'>
type Profile = DetectionDocument['profiles']['linux']

const UNKNOWN = 'unknown'
const NO_FINDINGS = creepjsSchema.parse(Object.fromEntries(creepjsSchema.keyof().options.map((key) => [key, UNKNOWN])))

/** CreepJS's findings in the shape of Owl's detection report. The local page's findings never enter it. */
export function profilesOf(arms: Arm[]): DetectionDocument['profiles'] {
  const under = (os: string): Profile =>
    Object.fromEntries(
      arms
        .filter(({ profile, local, creepjs }) => (profile ?? os) === os && (local ?? creepjs))
        .map((arm) => [
          arm.profile ? arm.source : arm.id.replace(/^(playwright|puppeteer)-stealth$/, '$1_stealth'),
          entryOf(arm),
        ]),
    )
  return { windows: under('windows'), macos: under('macos'), linux: under('linux') }
}

function entryOf({ creepjs, local }: Arm): Profile[string] {
  const screenshot = creepjs?.screenshot ?? UNKNOWN
  if (creepjs?.error) return { status: 'error', error: creepjs.error, screenshot }
  if (creepjs?.findings) return { status: 'measured', screenshot, ...creepjs.findings }
  return { status: 'not_run', screenshot: local?.screenshot ?? UNKNOWN, ...NO_FINDINGS }
}
