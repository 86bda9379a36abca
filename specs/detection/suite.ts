import type { DetectorResult } from '../../reporters/detection/schema.ts'
import { STACK_SETTINGS } from '../../setup/config/settings/table.ts'
import type { DetectionPlan } from './plan-schema.ts'
import type { DetectionCell } from './scorer.ts'
import { settings } from './settings.ts'
import type { Suite } from '../run/suite.ts'

export const detection: Suite<DetectionPlan, DetectionCell, DetectorResult> = {
  id: 'detection',
  about: 'Check what a bot detector sees of each browser and stack',
  file: 'report.json',
  tests: 'specs/detection/detection.spec',
  settings,
  reads: [...STACK_SETTINGS, 'live', 'browsers'],
  planner: () => import('./plan.ts'),
  measurer: () => import('./measurer.ts'),
  scorer: () => import('./scorer.ts'),
  publisher: () => import('../../reporters/detection/publisher.ts'),
}
