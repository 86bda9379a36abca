import { agentBrowser } from './agent-browser.ts'
import { chromeDevtools } from './chrome-devtools.ts'
import type { Dialect } from './dialect.ts'
import { playwright } from './playwright.ts'

const builtInDialects: Dialect[] = [playwright, chromeDevtools, agentBrowser]

export interface DialectOptions {
  /** The user's own dialects, each with the file that defines it. */
  config: { dialects?: (Dialect & { file?: string })[] }
  configFile: string | undefined
}

/** The first dialect whose tools the server lists, the user's own before the built-in ones. */
export function dialectFor(
  tools: { name?: unknown }[],
  { config }: Pick<DialectOptions, 'config'>,
): Dialect | undefined {
  const names = new Set(tools.map(({ name }) => name))
  return [...(config.dialects ?? []), ...builtInDialects].find((dialect) =>
    dialect.tools.every((tool) => names.has(tool)),
  )
}
