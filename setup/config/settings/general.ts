import { z } from 'zod'
import { setting, text, toggle, type ValueType, wholeNumber } from '../setting.ts'

const shard: ValueType<string> = {
  schema: z.string().refine((value) => {
    const [index = 0, count = 0] = /^\d+\/\d+$/.test(value) ? value.split('/').map(Number) : []
    return index >= 1 && index <= count
  }),
  expected: 'a shard and the number of shards, such as 2/4',
}

export const general = {
  outputDir: setting(text, {
    env: 'OUTPUT_DIR',
    flag: '--output <dir>',
    default: './output',
    help: 'Where published files and evidence go',
  }),
  configFile: setting(text, {
    env: 'WIREBENCH_CONFIG',
    flag: '--config <file>',
    defaultHelp: 'wirebench.config.ts, if there is one',
    help: 'The config file',
  }),
  chromeBin: setting(text, {
    env: 'CHROME_BIN',
    defaultHelp: 'looked for, then installed',
    help: 'The Chromium that every arm uses',
  }),
  noSandbox: setting(toggle, {
    env: 'WIREBENCH_NO_SANDBOX',
    default: false,
    help: 'Start Chromium without its sandbox, where the system allows it none. For root that is always so',
  }),
  cacheDir: setting(text, {
    env: 'WIREBENCH_CACHE_DIR',
    defaultHelp: '~/.cache/wirebench',
    help: 'Where pinned tools are installed',
  }),
  seed: setting(wholeNumber(0), { env: 'WIREBENCH_SEED', flag: '--seed <n>', default: 1, help: 'Seeds all site data' }),
  live: setting(toggle, {
    env: 'WIREBENCH_LIVE',
    flag: '--live',
    default: false,
    help: 'Use the public sites in place of local pages of their shape',
  }),
  resume: setting(toggle, {
    env: 'WIREBENCH_RESUME',
    flag: '--resume',
    default: false,
    help: 'Finish the latest run, and measure its harness errors again',
  }),
  replay: setting(text, {
    env: 'WIREBENCH_REPLAY',
    flag: '--replay <run>',
    help: '"latest" or a run id: grade stored evidence, and start nothing',
  }),
  dryRun: setting(toggle, {
    env: 'WIREBENCH_DRY_RUN',
    flag: '--dry-run',
    default: false,
    help: 'Print the size of the plan, and stop',
  }),
  strict: setting(toggle, {
    env: 'WIREBENCH_STRICT',
    flag: '--strict',
    default: false,
    help: 'Exit 1 if any cell fails',
  }),
  shard: setting(shard, {
    env: 'WIREBENCH_SHARD',
    flag: '--shard <i/n>',
    help: "Measure this share of a suite's blocks, such as 2/4",
  }),
  jobs: setting(wholeNumber(1), {
    env: 'WIREBENCH_JOBS',
    flag: '--jobs <n>',
    default: 1,
    help: 'Agentic blocks at once. Above 1, times are marked as contended',
  }),
}
