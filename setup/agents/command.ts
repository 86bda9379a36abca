import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { now, untilAborted } from '../base/clock.ts'
import { LIMITS } from '../base/limits.ts'
import type { Json } from '../base/loose-json.ts'
import { MARK } from '../base/secrets.ts'
import { ownModule } from '../process/own-files.ts'
import type { Scope } from '../process/scope.ts'
import { SERVER_NAME } from '../witnesses/gateway/delivery.ts'
import type { Stop } from '../witnesses/stop.ts'
import { type Agent, type AgentJob, type AgentResult, emptyClaim, UNKNOWN_VERSION } from './agent.ts'
import { agentFailed, type Command } from './cli/program.ts'
import { type Account, type ModelJob, throughGateway } from './model-agent.ts'

/** Each of these is filled in where it stands in braces, as in `{prompt}`, in an agent's `args` or `env`. */
export const PLACEHOLDERS = [
  /** The task, as plain text that no shell reads. Without this placeholder, the prompt comes on stdin. */
  'prompt',
  /** The path of a JSON file with one server, `mcpServers.browser`. It has `command` and `args`, or `url` and `headers`. */
  'mcpConfig',
  /**
   * The gateway, which passes requests on to the model server and counts them. It ends in `/v1`, and suits OpenAI's and
   * Anthropic's SDKs, streamed or not.
   */
  'baseUrl',
  /** The gateway's API key. */
  'token',
  /** The model's id. */
  'model',
  /** For an agent with its own browser, the path of the Chromium that the stacks use. */
  'chromium',
  /** For such an agent, the path of the saved login, in Playwright's format. */
  'storageState',
] as const

export type Placeholder = (typeof PLACEHOLDERS)[number]

const PLACEHOLDER = /\{(\w+)\}/g
const GRACE_MS = 1500
const ANSWERED = /^\W*ANSWER:.*\s*$(?![^])/m
/** The line of a trace that says what went wrong, in Node and in Python. */
const ERROR_LINE = /^[\w.]*(Error|Exception)\b.*:|^\w+: can't open file/

type CommandJob = AgentJob & Partial<Pick<ModelJob, 'gateway'>>

export interface AgentCommand {
  id: string
  version: string | null
  own: NonNullable<Agent['own']>
  /** The placeholders that it uses. */
  named: string[]
  chromium(): Promise<string>
  /** In Playwright's format. */
  login: Json | undefined
  /** The command, set to start where it finds these files. */
  place(files: Record<string, string>, scope: Scope): Command & { cwd?: string }
}

/** A user's program. What it prints is its reply, and it gives no other account of itself. */
export function commandAgent(definition: AgentCommand): Agent {
  const { id, version, own, named } = definition
  const install = async (): Promise<string> => version ?? UNKNOWN_VERSION
  const common = { id, own, install, protocol: null, mcpOnly: true }
  const run = (job: AgentJob): Promise<Account> => converse(definition, job)
  const agent = named.includes('baseUrl')
    ? throughGateway({ ...common, converse: run })
    : { ...common, decides: 'unseen' as const, run }
  // Frameworks put the prompt inside one of their own, so it is checked where it is handed over.
  return { ...agent, run: async (job): Promise<AgentResult> => ({ ...(await agent.run(job)), prompt: job.prompt }) }
}

/** The words in braces, whether or not anything fills them. */
export function placeholdersIn(texts: string[]): string[] {
  return texts.flatMap((text) => Array.from(text.matchAll(PLACEHOLDER), ([, name = '']) => name))
}

async function converse(definition: AgentCommand, job: CommandJob): Promise<Account> {
  const { id, own, named } = definition
  const { scope, signal, prompt, gateway, connection, settings } = job
  const values = new Map(Object.entries(await valuesOf(definition, job)))
  // In one pass, so that braces in the prompt stay text.
  const fill = (text: string): string =>
    text.replaceAll(PLACEHOLDER, (found, name: string) => values.get(name) ?? found)
  const { command, args, env, cwd } = definition.place(own.browser ? (job.files ?? {}) : {}, scope)
  const variables = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value)]))
  const child = scope.spawn(command, args.map(fill), {
    cwd,
    env: { ...scope.env('agent'), ...variables },
    stdio: 'pipe',
  })
  const { stdin, stdout, stderr } = child
  if (!stdin || !stdout || !stderr) throw new Error(`${id} could not be started`)
  stdin.on('error', () => {}).end(named.includes('prompt') ? '' : prompt)
  const tokens = [gateway?.token ?? [], connection && 'token' in connection ? connection.token : []].flat()
  const [printed, complained] = [new Output(stdout, tokens), new Output(stderr, tokens)]

  const exited = once(child, 'exit').then(
    ([code, killedBy]: unknown[]) =>
      code === 0 ? null : `it exited with ${killedBy ? String(killedBy as string) : `code ${Number(code)}`}`,
    (error: Error) => `it could not be started: ${error.message}`,
  )
  const failure = await untilAborted(exited, signal).catch(() => undefined)
  const exitedAt = now()
  if (failure === undefined) child.kill('SIGTERM')
  // Its children may hold its pipes open. The scope ends whatever is left.
  await Promise.race([Promise.allSettled([finished(stdout), exited]), sleep(GRACE_MS, undefined, { ref: false })])

  const reply = failure === null ? printed.text : null
  const lingered = `it printed an answer, and had not exited after ${settings.taskTimeout} s. Have it close its client and exit`
  const stop: Stop | null = failure
    ? agentFailed(`${failure}. ${lastWords(complained.text || printed.text)}`.trim())
    : reply === null && ANSWERED.test(printed.text)
      ? agentFailed(lingered)
      : null
  return {
    claim: { ...emptyClaim(), reply },
    stop,
    endedAt: reply ? Math.min(printed.lastAt, exitedAt) : exitedAt,
    files: { 'agent-stdout.txt': printed.text, 'agent-stderr.txt': complained.text },
  }
}

async function valuesOf(
  definition: AgentCommand,
  { prompt, scope, connection, gateway, model }: CommandJob,
): Promise<Record<Placeholder, string | undefined>> {
  const file = (name: string, content: Json): string => {
    const path = join(scope.folder('agent'), name)
    writeFileSync(path, JSON.stringify(content), { mode: 0o600 })
    return path
  }
  const server =
    connection && 'url' in connection
      ? { type: 'http', url: connection.url, headers: { Authorization: `Bearer ${connection.token}` } }
      : (connection ?? { command: process.execPath, args: [ownModule('setup/agents/empty-server')] })
  return {
    prompt,
    mcpConfig: file('mcp.json', { mcpServers: { [SERVER_NAME]: server } }),
    baseUrl: gateway && `${gateway.baseUrl}/v1`,
    token: gateway?.token,
    model: model ?? undefined,
    chromium: await definition.chromium(),
    storageState: file('login.json', definition.login ?? { cookies: [], origins: [] }),
  }
}

function lastWords(text: string): string {
  const lines = text.split('\n')
  return lines.findLast((line) => ERROR_LINE.test(line)) ?? lines.slice(-3).join(' ')
}

/** The end of what a program wrote, as plain text. */
class Output {
  /** By `now()`. */
  lastAt = Infinity
  #text = ''
  #tokens: string[]

  constructor(stream: Readable, tokens: string[]) {
    this.#tokens = tokens
    stream.setEncoding('utf8').on('data', (text: string) => {
      this.#text = (this.#text + text).slice(-LIMITS.stderrBytes)
      this.lastAt = now()
    })
  }

  get text(): string {
    const plain = stripVTControlCharacters(this.#text).trim()
    return this.#tokens.reduce((text, token) => text.replaceAll(token, MARK), plain)
  }
}
