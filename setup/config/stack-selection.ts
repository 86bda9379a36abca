import { dirname } from 'node:path'
import { packTaskIdsBySet, taskIdsBySet } from '../../fixtures/tasks/bank.ts'
import type { Settings } from './load.ts'
import { type McpConfig, readMcpConfig } from './mcp-config.ts'
import { unknownChoice, UsageError } from '../base/usage-error.ts'
import { atVersion } from '../process/npm-package.ts'
import { ownStack, type StackSource } from './own-stack.ts'
import { stackOnBrowser } from './stack-on-browser.ts'
import { readSavedLogin } from '../stacks/saved-login.ts'
import type { StackDefinition } from '../stacks/stack.ts'
import { builtInStacks, builtInVariants, DEFAULT_STACKS, furtherStacks } from '../stacks/table.ts'

const SETTING = 'AGENTIC_STACKS (--stacks)'

/** The stacks that the settings ask for, in order. Nothing is installed or started. */
export function selectStacks(settings: Settings): StackDefinition[] {
  const builtIn = new Map(builtInStacks.map((define) => define(settings)).map((stack) => [stack.id, stack]))
  const mcp = settings.mcpConfig ? readMcpConfig(settings.mcpConfig, settings) : undefined
  const own = ownSources(settings, mcp, [...builtIn.keys(), 'all'])
  const sets = new Map([['all', [...builtIn.keys()]]])
  for (const stack of [...furtherStacks, ...builtInVariants.map((define) => define(settings))])
    if (!own.has(stack.id)) builtIn.set(stack.id, stack)
  if (!own.has('everything')) sets.set('everything', [...builtIn.keys()])
  settings.secrets.spare([
    ...builtIn.keys(),
    ...own.keys(),
    ...(settings.stacks ?? []),
    ...[...taskIdsBySet().values(), ...packTaskIdsBySet().values()].flat(),
  ])
  readSavedLogin(settings)
  const ownIds = [...own.keys()].filter((id) => !mcp?.servers.has(id) || mcp.servers.size === 1)

  const find = (name: string, setting: string, extenders: string[] = []): StackDefinition => {
    const source = own.get(name)?.()
    if (source) {
      const where = `${source.file}: "extends" of the stack "${name}"`
      if (extenders.includes(name)) throw new UsageError(`${where} leads back to itself. Extend another stack.`)
      const { extends: base } = source.entry
      return ownStack(source, base ? find(base, where, [...extenders, name]) : undefined, settings)
    }
    const exact = builtIn.get(name)
    if (exact) return exact
    const [, stack, browser] = /^(.+)\+([^+\d][^+]*)$/.exec(name) ?? []
    if (stack && browser) return stackOnBrowser(find(stack, setting, extenders), browser, settings)
    const [, id = '', version = ''] = /^(.+?)@(.+)$/.exec(name) ?? []
    if (!own.has(id) && !builtIn.has(id))
      throw unknownChoice(setting, name, new Set([...builtIn.keys(), ...own.keys(), ...sets.keys()]))
    const base = find(id, setting, extenders)
    if (!base.package)
      throw new UsageError(`${setting} names "${name}", but ${id} is not installed from npm. Leave out the version.`)
    return { ...base, id: name, package: atVersion(base.package, version), checkout: undefined }
  }

  const named = settings.stacks?.filter((name) => !sets.has(name)) ?? []
  const inSets = settings.stacks?.flatMap((name) => sets.get(name) ?? []) ?? DEFAULT_STACKS
  const unnamed = inSets.length > 0 ? [...inSets, ...ownIds] : []
  const selected = [
    ...[...new Set(unnamed)].filter((id) => !named.includes(id)).map((id) => find(id, SETTING)),
    ...named.map((name) => ({ ...find(name, SETTING), configured: true })),
  ]
  if (mcp) requireChoice(mcp, [...named, ...(settings.config.stacks ?? []).flatMap((entry) => entry.extends ?? [])])
  return selected
}

function ownSources(settings: Settings, mcp: McpConfig | undefined, taken: string[]): Map<string, () => StackSource> {
  const sources = new Map<string, () => StackSource>()
  for (const [id, read] of mcp?.servers ?? []) {
    sources.set(id, () => {
      if (!taken.includes(id)) return { ...read(), file: mcp?.path ?? '' }
      throw new UsageError(
        `${mcp?.path} has a server "${id}", which is the id of a built-in stack. Give it another key.`,
      )
    })
  }
  const { configFile: file = '', config } = settings
  for (const entry of config.stacks ?? []) {
    if (sources.has(entry.id) || taken.includes(entry.id)) {
      throw new UsageError(`${file}: the stack id "${entry.id}" is taken. Give yours another id.`)
    }
    sources.set(entry.id, () => ({ entry, file, folder: dirname(file) }))
  }
  return sources
}

/** The other servers in a client's config may be the user's database, so none is started on a guess. */
function requireChoice({ path, servers }: McpConfig, names: string[]): void {
  if (servers.size === 1 || names.some((name) => servers.has(name) || servers.has(name.replace(/(?<=.)[@+].*/, ''))))
    return
  const keys = [...servers.keys()]
  throw new UsageError(
    `${path} has several servers: ${keys.join(', ')}. Name the one to measure, as in --stacks ${keys[0]},playwright.`,
  )
}
