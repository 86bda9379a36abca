import type { ExerciseRecord } from '../../reporters/fidelity/schema.ts'
import { STACK_SETTINGS } from '../../setup/config/settings/table.ts'
import type { FidelityPlan } from './plan-schema.ts'
import type { FidelityCell } from './scorer.ts'
import { settings } from './settings.ts'
import type { Suite } from '../run/suite.ts'

export const fidelity: Suite<FidelityPlan, FidelityCell, ExerciseRecord> = {
  id: 'fidelity',
  about: 'Check what each stack shows the agent, and whether its claims are true',
  file: 'fidelity.json',
  tests: 'specs/fidelity/fidelity.spec',
  settings,
  reads: [...STACK_SETTINGS, 'seed', 'live'],
  planner: () => import('./plan.ts'),
  measurer: () => import('./measurer.ts'),
  scorer: () => import('./scorer.ts'),
  publisher: () => import('../../reporters/fidelity/publisher.ts'),
}
