import { listOf, positiveNumber, setting, toggle, wholeNumber, type ValuesOf } from '../setup/config/setting.ts'

export const settings = {
  iterations: setting(wholeNumber(1), {
    env: 'WIREBENCH_ITERATIONS',
    flag: '--iterations <n>',
    default: 10,
    help: 'Timed iterations of each arm',
  }),
  levels: setting(listOf(wholeNumber(1)), {
    env: 'WIREBENCH_LEVELS',
    flag: '--levels <list>',
    default: [1, 2, 4, 8],
    help: 'Concurrency levels',
  }),
  concurrencyOnly: setting(toggle, {
    env: 'WIREBENCH_CONCURRENCY',
    flag: '--concurrency',
    default: false,
    help: 'Measure concurrency alone, and keep the rest of benchmark.json',
  }),
  headful: setting(toggle, {
    env: 'WIREBENCH_HEADFUL',
    flag: '--headful',
    default: false,
    help: 'Time browsers with their windows shown. Arms that cannot show one are skipped',
  }),
  sessionTasks: setting(wholeNumber(1), {
    env: 'WIREBENCH_SESSION_TASKS',
    default: 1,
    help: "Tasks for each of a stack's concurrent sessions, and for every arm's working footprint",
  }),
  footprintIdle: setting(positiveNumber, {
    env: 'WIREBENCH_FOOTPRINT_IDLE',
    default: 2,
    help: 'Seconds over which an idle footprint is sampled',
  }),
  stepTimeout: setting(positiveNumber, {
    env: 'WIREBENCH_STEP_TIMEOUT',
    default: 120,
    help: 'Seconds that a timed step may take before its iteration fails',
  }),
}

declare module '../setup/config/settings/table.ts' {
  interface SettingValues extends ValuesOf<typeof settings> {}
}
