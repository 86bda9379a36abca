import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { findConfigFile, loadConfigFile } from './config-file.ts'
import type { Config } from './config-schema.ts'
import { readDotEnv } from './dot-env.ts'
import { switchSandboxOff } from '../process/sandbox.ts'
import { isPlaceholder, Secrets } from '../base/secrets.ts'
import type { Setting } from './setting.ts'
import type { SettingValues } from './settings/table.ts'
import { unknownChoice, UsageError } from '../base/usage-error.ts'

export type Variables = Record<string, string | undefined>

type Table = [key: string, setting: Setting][]

export interface Settings extends SettingValues {
  cacheDir: string
  cwd: string
  /** The environment over `.env`, for `${VAR}` in the user's files. Never handed to a child process. */
  variables: Variables
  /** Those that are set and empty, which for a setting is the same as not set. */
  blankVariables: Variables
  config: Config
  secrets: Secrets
}

/** The command line turns its flags into variables, so the order is flag, environment, `.env`, config file, default. */
export async function readSettings(table: Table, env: Variables, cwd: string): Promise<Settings> {
  const dotEnv = readDotEnv(
    cwd,
    table.map(([, setting]) => setting.env),
  )
  const given = [...Object.entries(dotEnv), ...Object.entries(env)]
  const variables: Variables = Object.fromEntries(given.filter(([, value]) => value))
  const blankVariables = Object.fromEntries(given.filter(([, value]) => value === ''))
  const configFile = findConfigFile(variables.WIREBENCH_CONFIG, cwd)
  // The config's code and its hooks look for variables where any other program would.
  if (configFile && env === process.env) for (const name of Object.keys(dotEnv)) env[name] = variables[name] ?? ''
  const config = configFile ? await loadConfigFile(configFile) : {}
  const values = readValues(table, variables, config.settings ?? {})
  if (values.resume && values.replay) {
    throw new UsageError('--resume measures what is missing and --replay measures nothing. Give only one of them.')
  }
  if (values.dryRun && values.replay) {
    throw new UsageError('--dry-run plans a new run and --replay grades a stored one. Give only one of them.')
  }
  switchSandboxOff(values.noSandbox)
  const secrets = new Secrets()
  for (const [key, { secret }] of table) {
    const value: unknown = Reflect.get(values, key)
    if (secret && typeof value === 'string' && !isPlaceholder(value)) secrets.add(value)
  }
  const cacheDir = values.cacheDir ?? join(variables.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'wirebench')
  const paths = { configFile, outputDir: resolve(cwd, values.outputDir), cacheDir: resolve(cwd, cacheDir) }
  const dialectsFrom = values.dialectsFrom && resolve(cwd, values.dialectsFrom)
  return { ...values, ...paths, dialectsFrom, cwd, variables, blankVariables, config, secrets }
}

function readValues(table: Table, variables: Variables, fromConfig: Record<string, unknown>): SettingValues {
  const keys = table.map(([key]) => key)
  const unknown = Object.keys(fromConfig).find((key) => !keys.includes(key))
  if (unknown) throw unknownChoice("The config file's settings", unknown, keys)

  const entries = table.map(([key, setting]) => {
    const given = variables[setting.env]?.trim()
    if (given) return [key, readValue(setting, given, nameOf(setting))]
    if (fromConfig[key] !== undefined)
      return [key, readValue(setting, fromConfig[key], `settings.${key} in the config file`)]
    return [key, setting.default]
  })
  return Object.fromEntries(entries) as SettingValues
}

function readValue(setting: Setting, given: unknown, name: string): unknown {
  const parsed = setting.schema.safeParse(given)
  if (parsed.success) return parsed.data
  throw new UsageError(
    `${name} is ${setting.secret ? 'not valid' : JSON.stringify(given)}: expected ${setting.expected}.`,
  )
}

function nameOf({ env, flag }: Setting): string {
  return flag ? `${env} (${flag.split(' ')[0]})` : env
}
