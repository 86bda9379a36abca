import { oneOf, setting, text } from '../setting.ts'

export const dialects = {
  dialectChoice: setting(oneOf('auto', 'learned'), {
    env: 'WIREBENCH_DIALECTS',
    flag: '--dialects <kind>',
    default: 'auto',
    help: 'auto learns a dialect only for a stack that has none. learned ignores hand-written ones, so that all stacks are driven alike',
  }),
  dialectsFrom: setting(text, {
    env: 'WIREBENCH_DIALECTS_FROM',
    flag: '--dialects-from <dir>',
    help: "An earlier run's output folder. Its learned dialects are used, and none is learned anew",
  }),
}
