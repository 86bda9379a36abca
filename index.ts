// All that `import … from 'wirebench'` offers. Whatever is added here has to keep working in every later release.
import { fileURLToPath } from 'node:url'
import { getCallSites } from 'node:util'
import type { Dialect } from './setup/dialects/dialect.ts'
import type { Config } from './setup/config/config-file.ts'

export type { PageNode, Snapshot } from './fixtures/playbook/view.ts'
export { parseAriaSnapshot } from './setup/dialects/aria-snapshot.ts'
// Brings each suite's own settings into the type of a config.
import type {} from './specs/suites.ts'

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
