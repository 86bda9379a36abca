// A program of its own: an agent starts it as if it were the MCP server. Its one argument is a private launch file.
// oxlint-disable-next-line no-restricted-imports -- This is a program of its own, which a scope has started.
import { spawn } from 'node:child_process'
import { openSync, readFileSync, writevSync } from 'node:fs'
import { constants } from 'node:os'
import { join } from 'node:path'
import type { Readable, Writable } from 'node:stream'
import { now } from '../../base/clock.ts'
import { adopt } from '../../process/members.ts'
import { ChunkLog } from './chunk-log.ts'
import type { Sender } from './frames.ts'
import type { Presets } from './presets.ts'
import type { PresetRelay } from './stdio-presets.ts'

export interface LaunchFile {
  command: string
  args: string[]
  env: Record<string, string>
  cwd: string
  scopeDir: string
  logDir: string
  presets?: Presets
}

const launch = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')) as LaunchFile
const stream = `${Math.round(now())}-${process.pid}`
const logFile = openSync(join(launch.logDir, stream), 'a', 0o600)
// Writes are synchronous, so a tap that is killed has lost nothing.
const log = new ChunkLog((pieces) => writevSync(logFile, pieces))
const relay = launch.presets && (await relayFor(launch.presets))
let clientIsDone = false

log.event(stream, { kind: 'start' })
const server = spawn(launch.command, launch.args, { env: launch.env, cwd: launch.cwd })
if (server.pid) adopt(launch.scopeDir, server.pid)

forward(process.stdin, server.stdin, 'client')
forward(server.stdout, process.stdout, 'server')
forward(server.stderr, process.stderr, 'stderr')

process.stdin.on('end', () => {
  clientIsDone = true
  if (relay) void relay.idle.then(() => server.stdin.end())
  else server.stdin.end()
})
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => {
    clientIsDone = true
    server.kill(signal)
  })
}
server.on('error', (error) => {
  log.event(stream, { kind: 'unreachable', detail: error.message })
  process.exit(127)
})
server.on('exit', (code, signal) => {
  log.event(stream, { kind: 'exit', code, signal, early: !clientIsDone })
  const finish = (): void => {
    process.stdout.write('', () => process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0)))
  }
  server.on('close', finish)
  // A child of the server may hold its pipes open for ever. A slow reader is still waited for.
  setInterval(() => server.stdout.isPaused() || finish(), 250)
})

function forward(source: Readable, target: Writable, from: Sender): void {
  // With its reader gone, what the server still says is logged all the same.
  target.on('error', () => source.resume())
  target.on('drain', () => source.resume())
  source.on('data', (given: Buffer) => {
    const bytes = relay && from === 'server' ? relay.fromServer(given) : given
    // Logged first: the harness may read the log as soon as the client has its answer.
    if (!log.chunk(stream, from, bytes, now())) {
      server.kill('SIGKILL')
      process.exit(1)
    }
    if (relay && from === 'client') relay.fromClient(bytes)
    else if (target.writable && !target.write(bytes) && target.writable) source.pause()
  })
}

async function relayFor(presets: Presets): Promise<PresetRelay> {
  const [{ Presetter }, { PresetRelay }] = await Promise.all([import('./presets.ts'), import('./stdio-presets.ts')])
  return new PresetRelay(new Presetter(presets, (event) => log.event(stream, event)), {
    toServer: (bytes) => void server.stdin.write(bytes),
    toClient(bytes) {
      if (log.chunk(stream, 'server', bytes, now())) process.stdout.write(bytes)
    },
  })
}
