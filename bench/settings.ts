import { z } from 'zod'
import {
  httpUrl,
  listOf,
  positiveNumber,
  setting,
  text,
  toggle,
  wholeNumber,
  type ValuesOf,
} from '../setup/config/setting.ts'

const storeSize = { schema: z.string().regex(/^[1-9]\d*x[1-9]\d*$/), expected: 'tenants by facts, such as 1000x20' }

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
  qdrantUrl: setting(httpUrl, { env: 'QDRANT_URL', help: 'A Qdrant server to time as a memory store' }),
  qdrantApiKey: setting(text, { env: 'QDRANT_API_KEY', secret: true, help: "That server's key" }),
  qdrantBin: setting(text, { env: 'QDRANT_BIN', help: "Qdrant's program, to start in place of that server" }),
  storeSizes: setting(listOf(storeSize), {
    env: 'WIREBENCH_STORE_SIZES',
    flag: '--store-sizes <list>',
    default: ['1000x20', '10000x20'],
    help: 'The sizes of the memory store, as tenants by facts',
  }),
}

declare module '../setup/config/settings/table.ts' {
  interface SettingValues extends ValuesOf<typeof settings> {}
}
