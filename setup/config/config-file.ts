import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { z } from 'zod'
import { readInputFile } from '../base/input-file.ts'
import { messageOf, UsageError } from '../base/usage-error.ts'
import { type Config, configSchema } from './config-schema.ts'

const DEFAULT_NAMES = ['ts', 'mts', 'js', 'mjs'].map((extension) => `wirebench.config.${extension}`)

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
  const [{ createJiti }, wirebench] = await Promise.all([import('jiti'), import('./public.ts')])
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
