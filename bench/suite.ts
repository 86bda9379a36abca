import type { BenchRecord } from '../reporters/bench/record.ts'
import { STACK_SETTINGS } from '../setup/config/settings/table.ts'
import type { BenchCell, BenchPlan } from './plan-schema.ts'
import { settings } from './settings.ts'
import type { PlannedCell, Suite } from '../specs/run/suite.ts'

export const bench: Suite<BenchPlan, BenchCell & PlannedCell, BenchRecord> = {
  id: 'bench',
  about: 'Time cold starts, concurrency and footprint',
  file: 'benchmark.json',
  tests: 'bench/timings.bench',
  settings,
  reads: [...STACK_SETTINGS, 'seed', 'live', 'browsers'],
  needs: [
    {
      of: ['storeSizes'],
      isMet: ({ qdrantUrl, qdrantBin, concurrencyOnly }) => Boolean(qdrantUrl ?? qdrantBin) && !concurrencyOnly,
      otherwise: 'without QDRANT_URL or QDRANT_BIN, or beside --concurrency. Leave the flag out, or change those',
    },
  ],
  keepsFile: ({ concurrencyOnly }) => concurrencyOnly,
  planner: () => import('./plan.ts'),
  measurer: () => import('./measurer.ts'),
  scorer: () => import('./scorer.ts'),
  publisher: () => import('../reporters/bench/publisher.ts'),
}
