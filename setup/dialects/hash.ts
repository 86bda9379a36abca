import { sha256 } from '../base/hash.ts'
import { ownModule } from '../process/own-files.ts'
import type { Dialect } from './dialect.ts'
import type { DialectOptions } from './table.ts'

/** What stands between a playbook and any dialect. */
const DRIVING = ['setup/dialects/play', 'setup/dialects/session']

/** Changes when a stack would be driven by other code. */
export async function hashDialect(dialect: Dialect, { config, configFile }: DialectOptions): Promise<string> {
  // The parser is heavy, and all that reads a plan loads this file.
  const { exportsOf, hashCode, hashHook } = await import('../evidence/code-hash.ts')
  if ('learned' in dialect) {
    const code = [...DRIVING, 'setup/dialects/learning/compile'].flatMap((path) => exportsOf(ownModule(path)))
    return sha256(hashCode(code) + JSON.stringify(dialect.learned))
  }
  const own = config.dialects?.find((entry) => entry === dialect)
  const file = own ? configFile : ownModule('setup/dialects/table')
  const driving = hashCode(DRIVING.flatMap((path) => exportsOf(ownModule(path))))
  return sha256(driving + hashHook(file, dialect, 'verbs'))
}
