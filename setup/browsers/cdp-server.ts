import type { ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { z } from 'zod'
import { freePort } from '../../fixtures/free-port.ts'
import type { Scope } from '../process/scope.ts'
import { poll } from '../base/poll.ts'
import type { CdpCommand, CdpEndpoint } from './browser.ts'

const START_TIMEOUT_MS = 30_000
const STOP_TIMEOUT_MS = 10_000
/** The wait is part of a timed cold start, so it is kept short. */
const POLL_MS = 5

export interface CdpServer extends CdpEndpoint {
  /** Asks a program that we started to end, and waits until it has. */
  stop?(): Promise<void>
}

/** Starts a program that serves CDP, and waits until it does. */
export async function serveCdp({ command, args, env, cwd }: CdpCommand, scope: Scope): Promise<CdpServer> {
  const port = await freePort()
  const child = scope.spawn(
    command,
    args.map((arg) => arg.replaceAll('{port}', String(port))),
    { cwd: cwd ?? scope.work, env: { ...scope.env(), ...env }, stdio: ['ignore', 'ignore', 'pipe'] },
  )
  let stderr = ''
  let ended: string | undefined
  child.stderr?.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-300)))
  child.on('error', ({ message }) => (ended ??= `could not be started (${message})`))
  child.on('close', (code, signal) => (ended ??= `ended with ${signal ?? `code ${code}`} before it served CDP`))

  const ask = async (): Promise<CdpEndpoint | null | undefined> =>
    ended === undefined ? resolveEndpoint({ url: `http://127.0.0.1:${port}` }).catch(() => undefined) : null
  const endpoint = await poll(ask, { timeoutMs: START_TIMEOUT_MS, everyMs: POLL_MS })
  if (endpoint) return { ...endpoint, stop: () => stop(child) }
  const problem = ended ?? `served no CDP on port ${port} within ${START_TIMEOUT_MS / 1000} s`
  throw new Error(`${command} ${problem}${stderr && `: ${stderr.trim()}`}`)
}

/** Asks an HTTP address for its WebSocket. A WebSocket address is returned as it is. */
export async function resolveEndpoint({ url, headers }: CdpEndpoint): Promise<CdpEndpoint> {
  const address = new URL(url)
  if (address.protocol.startsWith('ws')) return { url, headers }
  address.pathname = address.pathname.replace(/\/*$/, '/json/version')
  const response = await fetch(address, { headers, signal: AbortSignal.timeout(START_TIMEOUT_MS) })
  const version = z.object({ webSocketDebuggerUrl: z.string() }).safeParse(await response.json().catch(() => null))
  if (!version.success)
    throw new Error(`${address.origin}${address.pathname} answered HTTP ${response.status}, and named no WebSocket`)
  return { url: version.data.webSocketDebuggerUrl, headers }
}

async function stop(child: ChildProcess): Promise<void> {
  if (!child.pid || child.exitCode !== null || child.signalCode !== null) return
  // The whole group, since the program is often a shell script around the real one.
  process.kill(-child.pid, 'SIGTERM')
  await once(child, 'close', { signal: AbortSignal.timeout(STOP_TIMEOUT_MS) }).catch(() => {
    throw new Error(`${child.spawnfile} was still running ${STOP_TIMEOUT_MS / 1000} s after SIGTERM`)
  })
}
