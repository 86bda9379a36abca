import { readSettings, type Settings, type Variables } from '../setup/config/load.ts'
import type { Setting } from '../setup/config/setting.ts'
import { SHARED_SETTINGS } from '../setup/config/settings/table.ts'
import { SUITES } from './suites.ts'

/** Flags, variables, the config file's `settings`, the reference page and `.env.example` all come from this table. */
export const settingGroups: Record<string, Record<string, Setting>> = {
  ...SHARED_SETTINGS,
  ...Object.fromEntries(SUITES.flatMap(({ id, settings }) => (settings ? [[`The ${id} suite`, settings]] : []))),
}

export const allSettings: [key: string, setting: Setting][] = Object.values(settingGroups).flatMap((group) =>
  Object.entries(group),
)

export function loadSettings(env: Variables = process.env, cwd: string = process.cwd()): Promise<Settings> {
  return readSettings(allSettings, env, cwd)
}
