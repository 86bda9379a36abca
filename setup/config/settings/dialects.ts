import { oneOf, setting } from '../setting.ts'

export const dialects = {
  dialectChoice: setting(oneOf('auto', 'learned'), {
    env: 'WIREBENCH_DIALECTS',
    flag: '--dialects <kind>',
    default: 'auto',
    help: 'auto learns a dialect only for a stack that has none. learned ignores hand-written ones, so that all stacks are driven alike',
  }),
}
