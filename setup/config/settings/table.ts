import type { ValuesOf } from '../setting.ts'
import { browsers } from './browsers.ts'
import { dialects } from './dialects.ts'
import { general } from './general.ts'
import { model } from './model.ts'
import { publishing } from './publishing.ts'
import { stacks } from './stacks.ts'
import { tasks } from './tasks.ts'

/** By the title of their group. A suite's own settings are in its folder. */
export const SHARED_SETTINGS = {
  General: general,
  Stacks: { ...stacks, ...dialects },
  'Tasks and agents': tasks,
  Models: model,
  Browsers: browsers,
  Publishing: publishing,
}

type Shared = typeof general &
  typeof stacks &
  typeof dialects &
  typeof tasks &
  typeof model &
  typeof browsers &
  typeof publishing

/** A suite that has settings of its own adds them to this interface. */
export interface SettingValues extends ValuesOf<Shared> {}

export type SettingKey = keyof SettingValues

/** Read wherever a stack is started. The task's timeout is among them because agent-browser's idle limit follows it. */
export const STACK_SETTINGS: SettingKey[] = [
  'stacks',
  'mcpConfig',
  'dialectChoice',
  'dialectsFrom',
  'storageState',
  'taskTimeout',
]
