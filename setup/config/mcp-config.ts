import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, resolve, sep } from 'node:path'
import { parse as parseDotEnv } from 'dotenv'
import { parse as parseToml, TomlError } from 'smol-toml'
import { z } from 'zod'
import { readInputFile } from '../base/input-file.ts'
import { LIMITS } from '../base/limits.ts'
import { type Json, objectOf } from '../base/loose-json.ts'
import { pastedCause, readJson } from '../base/json-syntax.ts'
import type { Settings } from './load.ts'
import { inputDefaults, withPlainReferences } from './mcp-references.ts'
import { warnOfUnreadKeys } from './mcp-unread-keys.ts'
import type { StackSource } from './own-stack.ts'
import { listed, messageOf, UsageError } from '../base/usage-error.ts'
import { expand, referencesIn } from '../base/variables.ts'
import { warn } from '../base/warn.ts'

const SETTING = 'WIREBENCH_MCP_CONFIG (--mcp-config)'

const scalar = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String)
const values = z.record(z.string(), scalar.nullable()).optional()

/** The fields of every client that say how to reach a server. The rest are the client's own business. */
const serverSchema = z.object({
  type: z.string().optional(),
  command: z.union([z.string().min(1), z.array(scalar).min(1)], 'expected a program').optional(),
  args: z.array(scalar).default([]),
  cwd: z.string().optional(),
  env: values,
  environment: values,
  env_vars: z
    .array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)], 'expected a name'))
    .default([]),
  envFile: z.string().optional(),
  url: z.string().optional(),
  serverUrl: z.string().optional(),
  httpUrl: z.string().optional(),
  headers: values,
  http_headers: values,
  env_http_headers: values,
  bearer_token_env_var: z.string().optional(),
})

type Server = Omit<StackSource, 'file'>

export interface McpConfig {
  path: string
  /** By key. A server is read only when it is wanted, since the others may be anything. */
  servers: Map<string, () => Server>
}

interface ClientFile {
  path: string
  root: Json
  /** The project whose servers are read, in a file that holds those of many. */
  project?: string
}

/** Reads the config of Claude, Cursor, VS Code, Codex, Gemini CLI, opencode or Zed, or a bare map of servers. */
export function readMcpConfig(file: string, settings: Settings): McpConfig {
  const path = resolve(settings.cwd, file)
  const root = objectOf(parseFile(readInputFile(path, SETTING), path))
  const shared = serversIn(root)
  const project = claudeProject({ path, root }, settings.cwd, shared.length > 0)
  const { mcpServers, disabledMcpServers } = objectOf(objectOf(root.projects)[project ?? ''])
  const enabled = [...new Map([...shared, ...Object.entries(objectOf(mcpServers))])].filter(([id, server]) => {
    const { enabled, disabled } = objectOf(server)
    return enabled !== false && disabled !== true && ![disabledMcpServers].flat().includes(id)
  })
  if (enabled.length === 0) {
    throw new UsageError(
      `${path} has no enabled MCP server. Expected a "command" or a "url" under a key of mcpServers, servers, mcp_servers or mcp.`,
    )
  }
  const read = (id: string, server: unknown): Server => readServer(id, server, { path, root, project }, settings)
  return { path, servers: new Map(enabled.map(([id, server]) => [id, () => read(id, server)])) }
}

function parseFile(text: string, path: string): unknown {
  if (!/\.toml$/i.test(path) && !/^[ \t]*\[mcp_servers\b/m.test(text)) return readJson(text, path)
  try {
    return parseToml(text, { maxDepth: LIMITS.nesting })
  } catch (error) {
    // The rest of a TOML error quotes the file, which may hold a secret.
    const [reason] = messageOf(error).split('\n')
    if (!(error instanceof TomlError)) throw new UsageError(`${path}: ${reason}.`)
    const cause = pastedCause(text.split('\n')[error.line - 1] ?? '', error.column - 1)
    throw new UsageError(`${path}:${error.line}: ${cause ?? reason}.`)
  }
}

function serversIn(root: Json): [string, unknown][] {
  // VS Code's settings.json has them one level down.
  const nested = objectOf(root.mcp).servers
  const named = [root.mcpServers, root.servers, root.mcp_servers, root.context_servers, nested, root.mcp].find(Boolean)
  const isServer = (value: unknown): boolean => Object.keys(objectOf(value)).some((key) => /^command$|url$/i.test(key))
  if (named && !isServer(named)) return Object.entries(objectOf(named))
  return root.projects ? [] : Object.entries(root).filter(([, value]) => isServer(value))
}

/** `claude mcp add` files a server under the folder where it was run. That is ours, or else the only one there is. */
function claudeProject({ path, root }: ClientFile, cwd: string, hasShared: boolean): string | undefined {
  const folders = Object.entries(objectOf(root.projects))
    .filter(([, project]) => Object.keys(objectOf(objectOf(project).mcpServers)).length > 0)
    .map(([folder]) => folder)
  const [nearest] = folders.filter((folder) => (cwd + sep).startsWith(folder + sep)).sort((a, b) => b.length - a.length)
  if (nearest || hasShared) return nearest
  if (folders.length <= 1) return folders[0]
  throw new UsageError(`${path} has servers for several projects. Run wirebench in one of them:\n${listed(folders)}`)
}

function readServer(id: string, given: unknown, { path, root, project }: ClientFile, settings: Settings): Server {
  const where = `${path}: the server "${id}"`
  const refuse = (problem: string): UsageError => new UsageError(`${where} ${problem}.`)
  warnOfUnreadKeys(objectOf(given), Object.keys(serverSchema.shape), where)
  const { data: written, error } = serverSchema.safeParse(
    Object.fromEntries(Object.entries(objectOf(given)).filter(([, value]) => value !== null)),
  )
  if (!written)
    throw refuse(`is not valid: ${error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; ')}`)
  if (!/^[^,|\p{Cc}]+$/u.test(id)) throw refuse('needs another key, with no comma or bar in it')
  if (written.type === 'sse')
    throw refuse('uses the old SSE transport. Give its streamable HTTP address, often /mcp, with "type": "http"')

  const { server, files } = withPlainReferences(written, { path, where, variables: settings.variables })
  const url = server.httpUrl ?? server.url ?? server.serverUrl
  const [command, ...args] = server.command ? [...wordsOf(server.command, server.args), ...server.args] : []
  const folder = project && existsSync(project) ? project : projectOf(path, settings.cwd, [command ?? '', ...args])
  const defaults = { ...inputDefaults(root), ...files, workspaceFolderBasename: basename(folder) }
  // Codex passes on those of the variables that are set.
  const passedOn = (pairs: [key: string, name: string | null][]): Record<string, string> =>
    Object.fromEntries(
      pairs.flatMap(([key, name]) => {
        if (name && name in { ...settings.blankVariables, ...settings.variables }) return [[key, `\${${name}}`]]
        warn(`${where} goes without ${name}, which is not set. If it needs it, set it in the environment or in .env.`)
        return []
      }),
    )
  if (url && command) throw refuse('has both a "command" and a "url". Keep one')
  if (url) {
    const bearer = server.bearer_token_env_var && { Authorization: `Bearer \${${server.bearer_token_env_var}}` }
    const named = passedOn(Object.entries(server.env_http_headers ?? {}))
    const headers = withoutNulls({ ...server.headers, ...server.http_headers, ...named, ...bearer })
    return { folder, defaults, entry: { id, url, headers } }
  }
  if (!command) throw refuse('has neither a "command" nor a "url". Give it one')
  const readEnvFile = (name: string): Record<string, string> => {
    const known = {
      ...defaults,
      ...settings.variables,
      workspaceFolder: folder,
      userHome: homedir(),
      pathSeparator: sep,
    }
    const file = expand(name, referencesIn(name, known, where)).replace(/^~(?=\/)/, homedir())
    return parseDotEnv(readInputFile(resolve(folder, file), `The envFile of "${id}" in ${path}`))
  }
  const env = withoutNulls({
    ...(server.envFile && readEnvFile(server.envFile)),
    ...passedOn(server.env_vars.map((name) => [name, name])),
    ...server.environment,
    ...server.env,
  })
  return { folder, defaults, entry: { id, command, args, env, cwd: server.cwd } }
}

/** VS Code unsets a variable with null. */
function withoutNulls(given: Record<string, string | null>): Record<string, string> {
  return Object.fromEntries(Object.entries(given).flatMap(([key, value]) => (value === null ? [] : [[key, value]])))
}

/** Cursor takes a whole command line, and opencode a list. */
function wordsOf(command: string | string[], args: string[]): string[] {
  if (typeof command !== 'string') return command
  if (args.length > 0 || existsSync(command)) return [command]
  return Array.from(command.matchAll(/"([^"]*)"|'([^']*)'|\S+/g), ([word, double, single]) => double ?? single ?? word)
}

/** The folder that the client would have open: the one that holds the server's script, else the config's own project. */
function projectOf(path: string, cwd: string, words: string[]): string {
  const beside = dirname(path)
  const project = basename(beside).startsWith('.') ? dirname(beside) : beside
  const scripts = words
    .map((word) => word.replace('${workspaceFolder}/', ''))
    .filter((word) => /^[^/].*[./]\w/.test(word))
  const holder = [project, cwd].find((folder) => scripts.some((script) => existsSync(resolve(folder, script))))
  return holder ?? (project === homedir() ? cwd : project)
}
