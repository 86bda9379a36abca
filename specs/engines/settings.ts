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
  /** Scripts, requests, storage, forms and old encodings, each on a fresh page. */
  'synthetic',
  /** The same cases in turn, on one long-lived page. */
  'session',
  /** Cases on several pages at once. Opening a page is not timed. */
  'matrix',
  /** Navigating, a script, input and a screenshot, through raw CDP, Playwright and Puppeteer. */
  'clients',
  /** Fixed steps of looking and acting, with untimed pauses as if a model were thinking. */
  'episodes',
  /** Book pages, read by a pool of pages and by a pool of processes. Starting the browsers is not timed. */
  'crawl',
  /** A list of URLs, whose text is compared with the baseline browser's. */
  'sites',
  /** Frames, layout, mouse, keys, dialogs, files and tabs. It uses no library, so a failure is the engine's own. */
  'interaction',
  /** Six tasks of the components pack, solved in plain Playwright. */
  'components',
  /** A crawl of pages that a script fills in. With `--live`, it is of Lightpanda's demo site. */
  'amiibo',
  /** The time from the spawn to a page that was read, and the program's size and hash. */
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
