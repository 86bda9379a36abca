import { once } from 'node:events'
import type { Readable, Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { now } from '../../base/clock.ts'
import { LIMITS } from '../../base/limits.ts'
import { messageOf } from '../../base/usage-error.ts'
import type { Scope } from '../../process/scope.ts'
import type { CliLaunch } from './connection.ts'
import type { TapEvent } from './frames.ts'

/** A daemon may inherit the command's pipes and never close them. */
const DRAIN_MS = 50

/** One call of a command line. What is left out is as for an agent that has no shell. */
export interface Invocation {
  args: string[]
  cwd?: string
  variables?: Record<string, string>
  stdin?: Readable
  stdout?: Writable
  stderr?: Writable
  /** Is handed the way to signal the command. */
  onStart?: (kill: (signal: NodeJS.Signals) => void) => void
}

export interface Ending {
  stdout: Buffer
  stderr: Buffer
  code: number | null
  signal: NodeJS.Signals | null
  /** By `now()`. */
  endedAt: number
  /** Why it could not run to its end. */
  fault?: Extract<TapEvent, { kind: 'unreachable' | 'limit' }>
}

/** Runs a stack's command to its end, in the stack's own environment. Its output is passed on as it comes, and kept. */
export async function runCommand(launch: CliLaunch, scope: Scope, invocation: Invocation): Promise<Ending> {
  const { args, cwd = scope.work, variables, stdin } = invocation
  const kept = { stdout: [] as Buffer[], stderr: [] as Buffer[] }
  let ending: Omit<Ending, 'stdout' | 'stderr'>
  let fault: Ending['fault']
  let bytes = 0

  const child = scope.spawn(launch.command, [...(launch.args ?? []), ...withFullPaths(args, launch)], {
    cwd,
    env: { ...variables, ...scope.env(), ...launch.env },
    stdio: [stdin ? 'pipe' : 'ignore', 'pipe', 'pipe'],
  })
  const closed = new Promise((resolve) => child.on('close', resolve))
  invocation.onStart?.((signal) => child.kill(signal))
  if (child.stdin) stdin?.pipe(child.stdin.on('error', () => {}))
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) > LIMITS.messageBytes) {
        fault = { kind: 'limit', detail: `one call's output passed the limit of ${LIMITS.messageBytes} bytes` }
        return void child.kill('SIGKILL')
      }
      kept[stream].push(chunk)
      invocation[stream]?.write(chunk)
    })
  }

  try {
    const [code, signal] = (await once(child, 'exit')) as [Ending['code'], Ending['signal']]
    ending = { code, signal, endedAt: now() }
    await Promise.race([closed, sleep(DRAIN_MS).then(() => sleep(0))])
  } catch (error) {
    ending = { code: 127, signal: null, endedAt: now() }
    fault = { kind: 'unreachable', detail: messageOf(error) }
  }
  // Still read, so that a daemon which writes to them neither blocks nor fails.
  for (const stream of [child.stdout, child.stderr]) stream?.removeAllListeners('data').resume()
  return { ...ending, stdout: Buffer.concat(kept.stdout), stderr: Buffer.concat(kept.stderr), fault }
}

/** As for a server: a prompt tells only a file's name, and a browser needs its path. Typed into a field, the name stays. */
function withFullPaths(args: string[], { paths = {} }: CliLaunch): string[] {
  const known = new Map(Object.entries(paths))
  const takesFile = args.some((word) => /^[\w-]*(upload|file)[\w-]*$/i.test(word))
  return takesFile ? args.map((word) => known.get(word.replace(/^\.\//, '')) ?? word) : args
}
