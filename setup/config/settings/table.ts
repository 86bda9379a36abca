import type { Setting } from '../setting.ts'
import { agentic } from './agentic.ts'
import { detection } from './detection.ts'
import { engines } from './engines.ts'
import { general } from './general.ts'
import { model } from './model.ts'
import { publishing } from './publishing.ts'
import { stacks } from './stacks.ts'
import { timing } from './timing.ts'

/** Flags, variables, the config file's `settings`, the reference page and `.env.example` all come from this table. */
export const settingGroups = {
  General: general,
  Stacks: stacks,
  'Agentic suite': agentic,
  Models: model,
  'Browsers and timing': timing,
  Detection: detection,
  Engines: engines,
  Publishing: publishing,
}

type Intersection<Union> = (Union extends unknown ? (member: Union) => void : never) extends (all: infer All) => void
  ? All
  : never
type Table = Intersection<(typeof settingGroups)[keyof typeof settingGroups]>

export type SettingKey = keyof Table

export type SettingValues = { [Key in keyof Table]: Table[Key] extends Setting<infer Value> ? Value : never }

export const allSettings: [key: string, setting: Setting][] = Object.values(settingGroups).flatMap((group) =>
  Object.entries(group),
)
