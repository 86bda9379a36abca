import { z } from 'zod'
import { hook } from '../base/hook.ts'
import type { Dialect } from '../dialects/dialect.ts'
import { agentEntrySchema } from './agent-entry.ts'
import { browserConfigSchema } from './browser-entry.ts'
import type { SettingValues } from './settings/table.ts'
import { idSchema, stackEntrySchema } from './stack-entry.ts'
import { taskEntrySchema } from './task-entry.ts'

const price = z.number().nonnegative()

const dialectSchema = z.strictObject({
  id: idSchema,
  tools: z.array(z.string()).min(1, 'expected the names of the tools that mark a server as speaking it'),
  verbs: hook<Dialect['verbs']>(),
  /** Set by `defineDialect`, so that a run can store the source. */
  file: z.string().optional(),
})

/** The default export of `wirebench.config.ts`. Its code sees the variables of `.env` in `process.env`. */
export const configSchema = z.strictObject({
  /** Any setting, by its config key. */
  settings: z.custom<Partial<SettingValues>>((value) => typeof value === 'object', 'expected an object').optional(),
  /** Your own stacks, and variants of others. */
  stacks: z.array(stackEntrySchema).optional(),
  /** Your own agents. They run unless `--agents` names others. */
  agents: z.array(agentEntrySchema).optional(),
  /** Your own dialects. They go before built-in and learned ones. */
  dialects: z.array(dialectSchema).optional(),
  /** Your own browsers, for the suites that drive one directly. */
  browsers: z.array(browserConfigSchema).optional(),
  /** Your own tasks, with the fields of a tasks file. Here `reset`, `check` and `playbook` may be functions. */
  tasks: z.array(taskEntrySchema).optional(),
  /**
   * In US dollars. Nothing is priced without them. `input`, `cachedInput`, `cacheWrite` and `output` are for a million
   * tokens, and the middle two default to `input`. `vcpuHour` and `gibHour` are for the machine.
   */
  prices: z
    .strictObject({
      /** Per million tokens. */
      input: price,
      cachedInput: price,
      cacheWrite: price,
      output: price,
      vcpuHour: price,
      gibHour: price,
    })
    .partial()
    .optional(),
  /** What one model turn takes, for projected times. */
  turnLatencySeconds: z.number().nonnegative().optional(),
})

export type Config = z.infer<typeof configSchema>
