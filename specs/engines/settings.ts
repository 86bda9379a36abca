import {
  listOf,
  oneOf,
  positiveNumber,
  setting,
  text,
  toggle,
  wholeNumber,
  type ValuesOf,
} from '../../setup/config/setting.ts'

export const ENGINE_GROUPS = [
  'synthetic',
  'session',
  'matrix',
  'clients',
  'episodes',
  'crawl',
  'sites',
  'interaction',
  'components',
  'amiibo',
  'startup',
] as const

export const settings = {
  profile: setting(oneOf('smoke', 'formal'), {
    env: 'WIREBENCH_PROFILE',
    flag: '--profile <name>',
    default: 'smoke' as const,
    help: 'The size of the engines suite: smoke, or formal',
  }),
  groups: setting(listOf(oneOf(...ENGINE_GROUPS)), {
    env: 'WIREBENCH_GROUPS',
    flag: '--groups <names>',
    default: [...ENGINE_GROUPS],
    help: 'The parts of the engines suite to run',
  }),
  gate: setting(text, {
    env: 'WIREBENCH_GATE',
    flag: '--gate <browser>',
    help: "The browser whose failures alone set the engines suite's exit code",
  }),
  pageTimeout: setting(positiveNumber, {
    env: 'WIREBENCH_PAGE_TIMEOUT',
    flag: '--page-timeout <seconds>',
    defaultHelp: '10 for smoke, 30 for formal',
    help: 'Seconds that an engine gets to load a page, and again to finish its work there',
  }),
  stepIdle: setting(wholeNumber(0), {
    env: 'WIREBENCH_STEP_IDLE',
    flag: '--step-idle <ms>',
    defaultHelp: '200 for smoke, 14000 for formal',
    help: "Milliseconds of idling between an episode's steps, as if a model were thinking",
  }),
  sitesFile: setting(text, {
    env: 'WIREBENCH_SITES_FILE',
    flag: '--sites-file <file>',
    defaultHelp: 'local pages',
    help: 'URLs for the engines to load, one on each line',
  }),
  baselineBrowser: setting(text, {
    env: 'WIREBENCH_BASELINE_BROWSER',
    flag: '--baseline-browser <id>',
    default: 'playwright',
    help: "The browser with whose text the others' is compared",
  }),
  capture: setting(toggle, {
    env: 'WIREBENCH_CAPTURE',
    flag: '--capture',
    default: false,
    help: 'Keep each listed site as the baseline rendered it, to load again offline',
  }),
}

declare module '../../setup/config/settings/table.ts' {
  interface SettingValues extends ValuesOf<typeof settings> {}
}
