import { sha256 } from '../base/hash.ts'
import { hashHook } from '../evidence/code-hash.ts'
import { hashOwnHook, hashOwnModules } from '../evidence/own-hashes.ts'
import type { Dialect } from './dialect.ts'
import type { DialectOptions } from './table.ts'

/** What stands between a playbook and any dialect. */
const DRIVING = ['setup/dialects/play', 'setup/dialects/session']

/** Changes when a stack would be driven by other code. */
export function hashDialect(dialect: Dialect, { config, configFile }: DialectOptions): string {
  if ('learned' in dialect)
    return sha256(hashOwnModules([...DRIVING, 'setup/dialects/learning/compile']) + JSON.stringify(dialect.learned))
  const verbs = config.dialects?.includes(dialect)
    ? hashHook(configFile, dialect, 'verbs')
    : hashOwnHook('setup/dialects/table', dialect, 'verbs')
  return sha256(hashOwnModules(DRIVING) + verbs)
}
