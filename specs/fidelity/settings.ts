import { setting, toggle, type ValuesOf } from '../../setup/config/setting.ts'

export const settings = {
  practiceForms: setting(toggle, {
    env: 'WIREBENCH_PRACTICE_FORMS',
    flag: '--practice-forms',
    defaultHelp: 'on with --live',
    help: 'Also fill in practice forms, and read each field back. Nothing is submitted',
  }),
}

declare module '../../setup/config/settings/table.ts' {
  interface SettingValues extends ValuesOf<typeof settings> {}
}
