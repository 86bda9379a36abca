import type { Settings } from './load.ts'
import { unknownChoice, UsageError } from '../base/usage-error.ts'
import type { BrowserDefinition } from '../browsers/browser.ts'
import { cdpBrowser } from '../browsers/cdp.ts'
import { fetchBrowser } from '../browsers/fetch-command.ts'
import { builtInFetchCommands } from '../browsers/fetch-table.ts'
import { namedProgram } from '../process/chromium.ts'
import type { BrowserConfig } from './browser-entry.ts'
import { builtInBrowsers } from '../browsers/table.ts'

/** Every browser that has an id. `extra` are those of one suite alone. Nothing is installed or started. */
export function knownBrowsers(settings: Settings, extra: BrowserDefinition[] = []): BrowserDefinition[] {
  const builtIn = builtInBrowsers.map((define) => define(settings))
  const own = (settings.config.browsers ?? []).flatMap((entry) =>
    'fetch' in entry ? [] : ownBrowser(entry, builtIn, settings),
  )
  const known = [...builtIn, ...extra, ...own]
  const ids = known.map(({ id }) => id)
  const repeated = ids.find((id, index) => id === 'all' || ids.indexOf(id) < index)
  if (repeated) throw new UsageError(`The browser id "${repeated}" is taken. Give yours another id.`)
  return known
}

/** The built-in ones, and the user's own. Only the engines suite can use them. */
export function fetchCommands(settings: Settings): BrowserDefinition[] {
  const { config, secrets, cwd } = settings
  const own = (config.browsers ?? []).flatMap((entry): BrowserDefinition[] => {
    if (!('fetch' in entry)) return []
    const { id, args, env, version = null } = entry
    secrets.addLikely(env ?? {})
    const command = (): string => namedProgram(`The config file's browser "${id}": fetch`, entry.fetch, cwd)
    return [
      {
        id,
        configured: true,
        install: async () => fetchBrowser({ command: command(), args: () => args, env, cwd, version }),
      },
    ]
  })
  return [...builtInFetchCommands(settings), ...own]
}

function ownBrowser(
  entry: Exclude<BrowserConfig, { fetch: string }>,
  builtIn: BrowserDefinition[],
  { secrets, cwd }: Settings,
): BrowserDefinition {
  const known = { id: entry.id, configured: true }
  const name = `The config file's browser "${entry.id}"`
  if ('url' in entry) {
    secrets.addLikely({ url: entry.url, ...entry.headers })
    return { ...known, install: () => cdpBrowser(entry) }
  }
  if ('command' in entry) {
    secrets.addLikely(entry.env ?? {})
    return {
      ...known,
      install: async () => cdpBrowser({ ...entry, cwd, command: namedProgram(`${name}: command`, entry.command, cwd) }),
    }
  }
  const bases = builtIn.filter(({ id }) => id !== 'owl')
  const base = bases.find(({ id }) => id === entry.extends)
  if (!base)
    throw unknownChoice(
      `${name}: extends`,
      entry.extends,
      bases.map(({ id }) => id),
    )
  return { ...known, install: () => base.install(entry.args) }
}
