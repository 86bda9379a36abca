import type { WptResult } from '../../reporters/wpt/schema.ts'
import type { PlannedCell, Suite } from '../run/suite.ts'
import type { WptCell, WptPlan } from './plan-schema.ts'
import { settings } from './settings.ts'

export const wpt: Suite<WptPlan, WptCell & PlannedCell, WptResult[]> = {
  id: 'wpt',
  about: 'Run your checkout of the Web Platform Tests on each browser',
  file: 'wpt.json',
  tests: 'specs/wpt/wpt.spec',
  settings,
  reads: ['browsers'],
  onlyWith: 'wptDir',
  needs: [
    {
      of: ['wptTests', 'wptTimeoutFactor'],
      isMet: ({ wptDir }) => wptDir !== undefined,
      otherwise: 'without a checkout. Name one with --wpt-dir, or leave the flag out',
    },
  ],
  planner: () => import('./plan.ts'),
  measurer: () => import('./measurer.ts'),
  scorer: () => import('./scorer.ts'),
  publisher: () => import('../../reporters/wpt/publisher.ts'),
}
