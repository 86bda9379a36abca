import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { z } from 'zod'
import { browserConfigSchema } from './browser-entry.ts'
import type { Dialect } from '../dialects/dialect.ts'
import { readInputFile } from '../base/input-file.ts'
import type { SettingValues } from './settings/table.ts'
import { idSchema, stackEntrySchema } from './stack-entry.ts'
import { taskEntrySchema } from './task-entry.ts'
import { messageOf, UsageError } from '../base/usage-error.ts'
import { hook } from '../base/hook.ts'

const DEFAULT_NAMES = ['ts', 'mts', 'js', 'mjs'].map((extension) => `wirebench.config.${extension}`)

const price = z.number().nonnegative()

const dialectSchema = z.strictObject({
  id: idSchema,
  tools: z.array(z.string()).min(1, 'expected the names of the tools that mark a server as speaking it'),
  verbs: hook<Dialect['verbs']>(),
  /** Set by `defineDialect`, so that a run can store the source. */
  file: z.string().optional(),
})

const configSchema = z.strictObject({
  settings: z.custom<Partial<SettingValues>>((value) => typeof value === 'object', 'expected an object').optional(),
  stacks: z.array(stackEntrySchema).optional(),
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

export function findConfigFile(named: string | undefined, cwd: string): string | undefined {
  return named ? resolve(cwd, named) : DEFAULT_NAMES.map((name) => resolve(cwd, name)).find(existsSync)
}

export async function loadConfigFile(path: string): Promise<Config> {
  return parseConfig(await importDefault(path), path)
}

export function parseConfig(given: unknown, path: string): Config {
  const parsed = configSchema.safeParse(given)
  if (parsed.success) return parsed.data
  throw new UsageError(`${path} is not valid:\n${z.prettifyError(parsed.error)}`)
}

async function importDefault(path: string): Promise<unknown> {
  const source = readInputFile(path, 'WIREBENCH_CONFIG (--config)')
  const [{ createJiti }, wirebench] = await Promise.all([import('jiti'), import('../../index.ts')])
  // The virtual module lets a config import wirebench from a folder where it is not installed.
  const jiti = createJiti(path, { fsCache: false, moduleCache: false, virtualModules: { wirebench } })
  let loaded: unknown
  try {
    loaded = await jiti.evalModule(source, { filename: path, async: true, forceTranspile: true })
  } catch (error) {
    throw new UsageError(`${path} could not be loaded: ${messageOf(error)}`)
  }
  if (loaded instanceof Object && 'default' in loaded) return loaded.default
  throw new UsageError(`${path} has no default export. End it with "export default defineConfig({ … })".`)
}
