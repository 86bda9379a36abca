import type { SuiteId } from '../../evidence/run-folder.ts'
import type { SettingKey } from './table.ts'

/** Read by the code that runs, resumes and uploads any suite. */
export const RUN_SETTINGS: SettingKey[] = [
  'outputDir',
  'configFile',
  'resume',
  'replay',
  'dryRun',
  'strict',
  'shard',
  'forceUpload',
  'uploadEvidence',
]

/** Read wherever a stack is started. The task's timeout is among them because agent-browser's idle limit follows it. */
export const STACK_SETTINGS: SettingKey[] = ['stacks', 'mcpConfig', 'storageState', 'taskTimeout']

/** The settings with a flag that each suite reads, beyond `RUN_SETTINGS`. Its command takes these flags and no others. */
export const SUITE_SETTINGS: Record<SuiteId, SettingKey[]> = {
  agentic: [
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
    'liftResultLimits',
    'footprint',
    'maxTokens',
    'maxCost',
  ],
  fidelity: [...STACK_SETTINGS, 'seed'],
  detection: [...STACK_SETTINGS, 'live', 'browsers', 'creepjsUrl'],
  engines: [
    'seed',
    'browsers',
    'profile',
    'groups',
    'gate',
    'pageTimeout',
    'stepIdle',
    'sitesFile',
    'baselineBrowser',
    'capture',
  ],
  bench: [...STACK_SETTINGS, 'seed', 'live', 'browsers', 'iterations', 'levels', 'concurrencyOnly', 'headful'],
}
