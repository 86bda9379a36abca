import { RUN_SETTINGS, STACK_SETTINGS, SUITE_SETTINGS } from './by-suite.ts'
import type { SettingKey } from './table.ts'

const COMMAND_SETTINGS: Record<string, SettingKey[]> = {
  ...Object.fromEntries(Object.entries(SUITE_SETTINGS).map(([suite, own]) => [suite, [...RUN_SETTINGS, ...own]])),
  all: [...RUN_SETTINGS, ...Object.values(SUITE_SETTINGS).flat()],
  doctor: ['configFile', ...STACK_SETTINGS, 'browsers', 'tasks', 'tasksFile', 'agents', 'baseUrl', 'models', 'maxCost'],
  install: ['configFile', 'stacks', 'mcpConfig', 'storageState', 'agents', 'baseUrl', 'browsers', 'gate'],
  init: ['configFile', 'stacks', 'mcpConfig'],
  merge: ['outputDir'],
  publish: ['forceUpload', 'uploadEvidence'],
}

/** The commands that take a setting's flag. Its variable and its config key are shared by all, and never refused. */
export function commandsTaking(key: string): string[] {
  return Object.entries(COMMAND_SETTINGS).flatMap(([name, keys]) => (keys.some((own) => own === key) ? [name] : []))
}
