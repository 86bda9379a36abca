import type { RunDetail } from '../../reporters/agentic/record.ts'
import { STACK_SETTINGS } from '../../setup/config/settings/table.ts'
import type { AgenticPlan } from './plan-schema.ts'
import type { AgenticCell } from './scorer.ts'
import type { Suite } from '../run/suite.ts'

export const agentic: Suite<AgenticPlan, AgenticCell, RunDetail> = {
  id: 'agentic',
  about: 'Run agents through MCP browser servers on graded tasks',
  file: 'agentic.json',
  tests: 'specs/agentic/agentic.spec',
  reads: [
    ...STACK_SETTINGS,
    'seed',
    'live',
    'jobs',
    'agents',
    'tasks',
    'tasksFile',
    'runs',
    'maxTurns',
    'sample',
    'baseUrl',
    'models',
    'allowShell',
    'allowUnsandboxedShell',
    'liftResultLimits',
    'footprint',
    'maxTokens',
    'maxCost',
  ],
  planner: async () => ({ ...(await import('./plan.ts')), ...(await import('./budget.ts')) }),
  measurer: () => import('./measurer.ts'),
  scorer: () => import('./scorer.ts'),
  publisher: () => import('../../reporters/agentic/publisher.ts'),
  exporter: () => import('../../reporters/agentic/export/export.ts'),
}
