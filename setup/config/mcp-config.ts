import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, resolve } from 'node:path'
import { parse as parseDotEnv } from 'dotenv'
import { parse as parseJsonc, type ParseError, printParseErrorCode } from 'jsonc-parser'
import { parse as parseToml, TomlError } from 'smol-toml'
import { z } from 'zod'
import { readInputFile } from '../base/input-file.ts'
import type { StackEntry } from './stack-entry.ts'
import { messageOf, UsageError } from '../base/usage-error.ts'

const SETTING = 'WIREBENCH_MCP_CONFIG (--mcp-config)'

const table = z.record(z.string(), z.unknown())
const scalar = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String)
const values = z.record(z.string(), scalar).optional()

/** The fields of every client that say how to reach a server. The rest are the client's own business. */
const serverSchema = z.object({
  type: z.string().optional(),
  command: z.union([z.string().min(1), z.array(scalar).min(1)], 'expected a program').optional(),
  args: z.array(scalar).default([]),
  cwd: z.string().optional(),
  env: values,
  environment: values,
  env_vars: z.array(z.string()).default([]),
  envFile: z.string().optional(),
  url: z.string().optional(),
  serverUrl: z.string().optional(),
  httpUrl: z.string().optional(),
  headers: values,
  http_headers: values,
  env_http_headers: values,
  bearer_token_env_var: z.string().optional(),
})

export interface McpConfig {
  path: string
  /** By key. A server is read only when it is wanted, since the others may be anything. */
  servers: Map<string, () => { entry: StackEntry; folder: string }>
}

/** Reads the config of Claude, Cursor, VS Code, Codex or opencode, or a bare map of servers. */
export function readMcpConfig(file: string, cwd: string): McpConfig {
  const path = resolve(cwd, file)
  const enabled = serversIn(parseFile(readInputFile(path, SETTING), path)).filter(([, server]) => {
    const { enabled, disabled } = table.safeParse(server).data ?? {}
    return enabled !== false && disabled !== true
  })
  if (enabled.length === 0) {
    throw new UsageError(
      `${path} has no enabled MCP server. Expected a "command" or a "url" under a key of mcpServers, servers, mcp_servers or mcp.`,
    )
  }
  return { path, servers: new Map(enabled.map(([id, server]) => [id, () => readServer(id, server, path, cwd)])) }
}

function parseFile(text: string, path: string): unknown {
  const errors: ParseError[] = []
  let parsed: unknown
  try {
    const isToml = /\.toml$/i.test(path) || /^[ \t]*\[mcp_servers\b/m.test(text)
    parsed = isToml ? parseToml(text) : parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  } catch (error) {
    // The rest of a TOML error quotes the file, which may hold a secret.
    const [reason] = messageOf(error).split('\n')
    throw new UsageError(`${path}${error instanceof TomlError ? `:${error.line}` : ''}: ${reason}.`)
  }
  const [first] = errors
  if (!first) return parsed
  const reason = printParseErrorCode(first.error).replaceAll(/(?<=.)(?=[A-Z])/g, ' ')
  throw new UsageError(
    `${path}:${text.slice(0, first.offset).split('\n').length}: not valid JSON: ${reason.toLowerCase()}.`,
  )
}

function serversIn(document: unknown): [string, unknown][] {
  const root = table.safeParse(document).data ?? {}
  // VS Code's settings.json has them one level down.
  const nested = table.safeParse(root.mcp).data?.servers
  const named = [root.mcpServers, root.servers, root.mcp_servers, nested, root.mcp].find(Boolean)
  const isServer = (value: unknown): boolean =>
    Object.keys(table.safeParse(value).data ?? {}).some((key) => /^command$|url$/i.test(key))
  if (named && !isServer(named)) return Object.entries(table.safeParse(named).data ?? {})
  return Object.entries(root).filter(([, value]) => isServer(value))
}

function readServer(id: string, given: unknown, path: string, cwd: string): { entry: StackEntry; folder: string } {
  const refuse = (problem: string): UsageError => new UsageError(`${path}: the server "${id}" ${problem}.`)
  const { data: server, error } = serverSchema.safeParse(given)
  if (!server)
    throw refuse(`is not valid: ${error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; ')}`)
  if (!/^[^,|\p{Cc}]+$/u.test(id)) throw refuse('needs another key, with no comma or bar in it')
  if (server.type === 'sse')
    throw refuse('uses the old SSE transport. Give its streamable HTTP address, often /mcp, with "type": "http"')

  const url = server.httpUrl ?? server.url ?? server.serverUrl
  const [command, ...args] = server.command ? [...wordsOf(server.command, server.args), ...server.args] : []
  const folder = projectOf(path, cwd, [command ?? '', ...args])
  const references = (pairs: string[][]): Record<string, string> =>
    Object.fromEntries(pairs.map(([key = '', name]) => [key, `\${${name}}`]))
  if (url && command) throw refuse('has both a "command" and a "url". Keep one')
  if (url) {
    const bearer = server.bearer_token_env_var && { Authorization: `Bearer \${${server.bearer_token_env_var}}` }
    const named = references(Object.entries(server.env_http_headers ?? {}))
    return { folder, entry: { id, url, headers: { ...server.headers, ...server.http_headers, ...named, ...bearer } } }
  }
  if (!command) throw refuse('has neither a "command" nor a "url". Give it one')
  const envFile = server.envFile && resolve(folder, server.envFile.replace('${workspaceFolder}', '.'))
  const env = {
    ...(envFile && parseDotEnv(readInputFile(envFile, `The envFile of "${id}" in ${path}`))),
    ...references(server.env_vars.map((name) => [name, name])),
    ...server.environment,
    ...server.env,
  }
  return { folder, entry: { id, command, args, env, cwd: server.cwd } }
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
