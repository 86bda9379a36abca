import { type SettingKey, STACK_SETTINGS } from '../setup/config/settings/table.ts'
import type { Suite } from '../specs/run/suite.ts'
import { SUITES } from '../specs/suites.ts'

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

const OTHER_COMMANDS: Record<string, SettingKey[]> = {
  doctor: ['configFile', ...STACK_SETTINGS, 'browsers', 'tasks', 'tasksFile', 'agents', 'baseUrl', 'models', 'maxCost'],
  call: ['configFile', 'mcpConfig', 'storageState'],
  look: ['configFile', 'stacks', 'mcpConfig', 'dialectChoice', 'storageState'],
  install: ['configFile', 'stacks', 'mcpConfig', 'storageState', 'agents', 'baseUrl', 'browsers', 'gate'],
  init: ['configFile', 'stacks', 'mcpConfig', 'dialectChoice'],
  history: ['outputDir', 'forceUpload'],
  merge: ['outputDir'],
  publish: ['forceUpload', 'uploadEvidence'],
}

const COMMAND_SETTINGS: Record<string, string[]> = {
  ...Object.fromEntries(SUITES.map((suite) => [suite.id, settingsOf(suite)])),
  all: SUITES.flatMap(settingsOf),
  ...OTHER_COMMANDS,
}

/** The commands that take a setting's flag. Its variable and its config key are shared by all, and never refused. */
export function commandsTaking(key: string): string[] {
  return Object.entries(COMMAND_SETTINGS).flatMap(([name, keys]) => (keys.includes(key) ? [name] : []))
}

function settingsOf({ reads, settings = {} }: Suite): string[] {
  return [...RUN_SETTINGS, ...reads, ...Object.keys(settings)]
}
