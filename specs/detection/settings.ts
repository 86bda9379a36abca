import { z } from 'zod'
import { httpUrl, setting, type ValueType, type ValuesOf } from '../../setup/config/setting.ts'

/** A page's closing slash is kept, since its scripts are found relative to it. */
const pageUrl: ValueType<string> = { ...httpUrl, schema: z.url({ protocol: /^https?$/ }) }

export const settings = {
  creepjsUrl: setting(pageUrl, {
    env: 'CREEPJS_URL',
    flag: '--creepjs-url <url>',
    defaultHelp: 'none; with --live, the official one',
    help: 'A CreepJS to visit',
  }),
}

declare module '../../setup/config/settings/table.ts' {
  interface SettingValues extends ValuesOf<typeof settings> {}
}
