// What a config file is given as 'wirebench', also where the package is not installed.
import { fileURLToPath } from 'node:url'
import { getCallSites } from 'node:util'
import type { Dialect } from '../dialects/dialect.ts'
import type { Config } from './config-schema.ts'

export type { PageNode, Snapshot } from '../../fixtures/playbook/view.ts'
export { parseAriaSnapshot } from '../dialects/readers/aria-snapshot.ts'
export { learnedVerbs } from '../dialects/learning/compile.ts'

export type { Config, Dialect }

/** The default export of `wirebench.config.ts`. */
export function defineConfig(config: Config): Config {
  return config
}

/** Says how a server is driven. A run stores the source of the file that calls this. */
export function defineDialect(dialect: Dialect): Dialect {
  const caller = getCallSites(2)[1]?.scriptName
  return Object.assign({ file: caller?.startsWith('file:') ? fileURLToPath(caller) : caller }, dialect)
}
