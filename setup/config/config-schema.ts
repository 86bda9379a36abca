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

export const configSchema = z.strictObject({
  settings: z.custom<Partial<SettingValues>>((value) => typeof value === 'object', 'expected an object').optional(),
  stacks: z.array(stackEntrySchema).optional(),
  agents: z.array(agentEntrySchema).optional(),
  dialects: z.array(dialectSchema).optional(),
  browsers: z.array(browserConfigSchema).optional(),
  tasks: z.array(taskEntrySchema).optional(),
  /** In US dollars. Nothing is priced without them. */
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
