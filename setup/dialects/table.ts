import { agentBrowser } from './agent-browser.ts'
import { agentBrowserCli } from './agent-browser-cli.ts'
import { chromeDevtools } from './chrome-devtools.ts'
import { chromeDevtoolsCode } from './code/chrome-devtools.ts'
import { playwrightCode } from './code/playwright.ts'
import type { Dialect } from './dialect.ts'
import { compile } from './learning/compile.ts'
import type { LearnedDialect } from './learning/spec.ts'
import { playwright } from './playwright.ts'
import { playwrightCli } from './playwright-cli.ts'

const builtInDialects: Dialect[] = [playwright, chromeDevtools, agentBrowser, playwrightCli, agentBrowserCli]

/** Each is for a server that lists its one tool and no other. Many servers have such a tool among better ones. */
const codeDialects: Dialect[] = [playwrightCode, chromeDevtoolsCode]

export interface DialectOptions {
  /** The user's own dialects, each with the file that defines it. */
  config: { dialects?: (Dialect & { file?: string })[] }
  configFile: string | undefined
}

type ToolList = { name?: unknown }[]

/** The first dialect whose tools the server lists, the user's own before the built-in ones. Only the probe asks this. */
export function matchDialect(tools: ToolList, options: Pick<DialectOptions, 'config'>): Dialect | undefined {
  return spokenBy(tools, options)[0]
}

/** The dialect that a stack's probe settled on. Nothing if the probe found none. */
export function dialectOf(
  probe: {
    id: string
    dialect: string | null
    tools_catalog: ToolList | null
    learned_dialect?: LearnedDialect | null
  },
  options: Pick<DialectOptions, 'config'>,
): Dialect | undefined {
  if (probe.dialect === null) return undefined
  if (probe.learned_dialect) return compile(probe.learned_dialect)
  // The tools tell apart two dialects that share an id.
  const dialect = spokenBy(probe.tools_catalog ?? [], options).find(({ id }) => id === probe.dialect)
  if (dialect) return dialect
  throw new Error(`The plan drives ${probe.id} by the dialect ${probe.dialect}, which is no longer in the config`)
}

function spokenBy(tools: ToolList, { config }: Pick<DialectOptions, 'config'>): Dialect[] {
  const names = new Set(tools.map(({ name }) => name))
  return [...(config.dialects ?? []), ...builtInDialects, ...(names.size === 1 ? codeDialects : [])].filter((dialect) =>
    dialect.tools.every((tool) => names.has(tool)),
  )
}
