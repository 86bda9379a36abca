import { listOf, positiveNumber, setting, text, type ValuesOf } from '../../setup/config/setting.ts'

export const settings = {
  wptDir: setting(text, {
    env: 'WIREBENCH_WPT_DIR',
    flag: '--wpt-dir <dir>',
    help: 'A checkout of the Web Platform Tests',
  }),
  wptTests: setting(listOf(text), {
    env: 'WIREBENCH_WPT_TESTS',
    flag: '--wpt-tests <paths>',
    defaultHelp: 'all',
    help: 'The folders or files of the checkout to run, such as dom/nodes,url',
  }),
  wptTimeoutFactor: setting(positiveNumber, {
    env: 'WIREBENCH_WPT_TIMEOUT_FACTOR',
    flag: '--wpt-timeout-factor <n>',
    default: 1,
    help: "Multiplies a test's time limit, which is 10 seconds, or 60 for one marked long",
  }),
}

declare module '../../setup/config/settings/table.ts' {
  interface SettingValues extends ValuesOf<typeof settings> {}
}
