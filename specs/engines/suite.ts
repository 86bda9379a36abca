import type { EngineResult } from '../../reporters/engines/schema.ts'
import type { EngineCell, EnginesPlan } from './plan-schema.ts'
import { settings } from './settings.ts'
import type { PlannedCell, Suite } from '../run/suite.ts'

export const engines: Suite<EnginesPlan, EngineCell & PlannedCell, EngineResult[]> = {
  id: 'engines',
  about: 'Check what each browser engine can do, and at what cost',
  file: 'engines.json',
  tests: 'specs/engines/engines.spec',
  settings,
  reads: ['seed', 'browsers', 'live'],
  needs: [
    {
      of: ['sitesFile'],
      isMet: ({ groups }) => groups.includes('sites'),
      otherwise: 'without the sites group. Add sites to WIREBENCH_GROUPS (--groups), or leave the flag out',
    },
  ],
  planner: () => import('./plan.ts'),
  measurer: () => import('./measurer.ts'),
  scorer: () => import('./scorer.ts'),
  publisher: () => import('../../reporters/engines/publisher.ts'),
}
