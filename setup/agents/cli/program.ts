import { once } from 'node:events'
import { delimiter } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { LIMITS } from '../../base/limits.ts'
import { isJson, type Json, parseJson } from '../../base/loose-json.ts'
import { now, roundMs, untilAborted } from '../../base/clock.ts'
import { timesRun } from '../../base/shell-line.ts'
import type { InstalledPackage } from '../../process/npm-package.ts'
import type { Agent, AgentInstallOptions, Claim, Shell } from '../agent.ts'
import { type Account, type ModelAgent, type ModelJob, throughGateway } from '../model-agent.ts'
import type { Stop } from '../../witnesses/stop.ts'

const GRACE_MS = 1500
const LONGEST_KEPT = 2000

export interface Command {
  command: string
  args: string[]
  env: Record<string, string>
}

/** An agent that is someone else's program. It reads its prompt from stdin, and writes one event on each line. */
export interface Program extends Pick<ModelAgent, 'id' | 'protocol' | 'note' | 'hasShell' | 'mcpOnly' | 'withPrompt'> {
  install(settings: AgentInstallOptions): Promise<InstalledPackage>
  /** Writes its config into `home`, a throwaway folder. */
  prepare(job: ModelJob, installed: InstalledPackage, home: string): Command
  /** What it is sent on stdin, if that is not the bare prompt. */
  input?(prompt: string): string
  /** `events` ends with this one. */
  isLast(event: Json, events: Json[]): boolean
  /** `stop` is null if it has not said why it failed. */
  account(events: Json[], shell?: Shell): { claim: Claim; stop: Stop | null }
}

export function programAgent(program: Program): Agent {
  const { id, protocol, note, hasShell, mcpOnly, withPrompt } = program
  // Kept from `install`, so that finding the package again is not on the clock.
  let installed: InstalledPackage | undefined
  return throughGateway({
    id,
    protocol,
    note,
    hasShell,
    mcpOnly,
    withPrompt,
    install: async (settings) => (installed = await program.install(settings)).version,
    converse: async (job) => converse(program, installed ?? (await program.install(job.settings)), job),
  })
}

/** Longer than the cell, so that the deadline is the only timer that ever ends it. */
export function patienceSeconds({ taskTimeout }: { taskTimeout: number }): number {
  return Math.ceil(taskTimeout) + 60
}

export function agentFailed(detail: string): Stop {
  return { outcome: 'harness_error', reason: 'agent_failed', detail: `the agent failed: ${detail.slice(0, 400)}` }
}

/** One for each line that an agent gave its shell and that runs the stack's command. */
export function callsOf({ name }: Shell, lines: string[]): string[] {
  return lines.filter((line) => timesRun(name, line) > 0).map(() => name)
}

export function denied(tool: string): Stop {
  return { outcome: 'blocked', reason: 'permission_denied', detail: `the agent did not allow a call to ${tool}` }
}

async function converse(program: Program, installed: InstalledPackage, job: ModelJob): Promise<Account> {
  const { scope, signal, prompt, startedAt, shell } = job
  const { command, args, env } = program.prepare(job, installed, scope.folder('agent'))
  const variables = { ...scope.env('agent'), ...env }
  if (shell) variables.PATH = shell.bin + delimiter + variables.PATH
  const child = scope.spawn(command, args, { env: variables, stdio: 'pipe' })
  const { stdin, stdout, stderr } = child
  if (!stdin || !stdout || !stderr) throw new Error(`${program.id} could not be started`)
  const events: { t: number; event: Json }[] = []
  let complaints = ''

  // Not an argument, which other users of the machine can read: a prompt may hold a password.
  stdin.on('error', () => {}).end(program.input?.(prompt) ?? prompt)
  stderr.setEncoding('utf8').on('data', (text: string) => (complaints = (complaints + text).slice(-LIMITS.stderrBytes)))
  const answered = new Promise<void>((resolve) => {
    createInterface({ input: stdout }).on('line', (line) => {
      const event = parseJson(line)
      if (!isJson(event)) return
      events.push({ t: roundMs(now() - startedAt), event })
      if (
        program.isLast(
          event,
          events.map((line) => line.event),
        )
      )
        resolve()
    })
  })
  const exited = once(child, 'exit').then(
    ([code, killedBy]: unknown[]) => `it exited with ${killedBy ? String(killedBy as string) : `code ${Number(code)}`}`,
    (error: Error) => error.message,
  )
  // Its children may hold its pipes open, so the end of its output is waited for only briefly.
  const ended = exited.then(() => Promise.race([once(stdout, 'end'), sleep(stdout.readableEnded ? 0 : GRACE_MS)]))
  await untilAborted(Promise.race([answered, ended]), signal).catch(() => {})
  const endedAt = now()

  const { claim, stop } = program.account(
    events.map(({ event }) => event),
    shell,
  )
  const failed = !signal.aborted && claim.reply === null && !stop
  const lastWords = complaints.trim().split('\n').slice(-3).join(' ')
  const files = { 'agent.jsonl': events.map((line) => shorten(line)), 'agent-stderr.txt': complaints }
  const account = { claim, stop: failed ? agentFailed(`${await exited}. ${lastWords}`) : stop, endedAt, files }

  // Off the clock, it gets a moment to end its session with the stack. The scope ends whatever is left.
  if (signal.aborted) child.kill('SIGTERM')
  await Promise.race([exited, sleep(GRACE_MS, undefined, { ref: false })])
  return account
}

/** Events repeat each result, up to twice, which the tap and the gateway have whole. */
function shorten(line: object): unknown {
  const cut = (_key: string, value: unknown): unknown =>
    typeof value === 'string' && value.length > LONGEST_KEPT ? `(${value.length} characters)` : value
  return JSON.parse(JSON.stringify(line, cut))
}
