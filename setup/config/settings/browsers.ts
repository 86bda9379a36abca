import { listOf, setting, text } from '../setting.ts'

export const browsers = {
  browsers: setting(listOf(text), {
    env: 'WIREBENCH_BROWSERS',
    flag: '--browsers <ids>',
    defaultHelp: "each suite's own",
    help: 'Browser ids, or all',
  }),
  lightpandaBin: setting(text, {
    env: 'LIGHTPANDA_BIN',
    help: 'Your own Lightpanda, in place of the pinned one. It then runs by default',
  }),
  moliBin: setting(text, { env: 'MOLI_BIN', help: "Moli's program, which makes it a browser" }),
  obscuraBin: setting(text, { env: 'OBSCURA_BIN', help: "Obscura's program, which makes it a browser" }),
}
