import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ownModule, sourceExtension } from '../../process/own-files.ts'
import type { Scope } from '../../process/scope.ts'
import { ChunkLog } from './chunk-log.ts'
import type { Frame } from './frames.ts'
import { framesOf } from './framing.ts'
import { startHttpTap, type Upstream } from './http-tap.ts'
import { type Presets, presetsOf } from './presets.ts'
import type { LaunchFile } from './stdio-tap.ts'
import { CommandTap } from './command-tap.ts'
import { type Connection, isCliLaunch, type Launch } from './connection.ts'

const PRELOAD = sourceExtension === '.ts' ? [`--import=${import.meta.resolve('./compile-cache.js')}`] : []

export interface Tap {
  connection: Connection
  /** All traffic so far, timed from `startedAt`. */
  frames(startedAt: number): Frame[]
  close(): Promise<void>
}

/** Puts a tap in front of a stack. Its working log is not yet redacted, and so stays in memory or in the scope. */
export async function startTap(launch: Launch, scope: Scope, paths?: Presets['paths']): Promise<Tap> {
  if (isCliLaunch(launch)) return new CommandTap({ ...launch, paths }, scope)
  const presets = presetsOf({ ...launch, paths })
  return 'url' in launch ? httpTap({ ...launch, presets }) : stdioTap(launch, scope, presets)
}

async function httpTap(upstream: Upstream): Promise<Tap> {
  const logged: Buffer[] = []
  const { origin, token, close } = await startHttpTap(upstream, new ChunkLog((pieces) => logged.push(...pieces)))
  return {
    connection: { url: `${origin}/mcp`, token },
    frames: (startedAt) => framesOf([Buffer.concat(logged)], startedAt),
    close,
  }
}

function stdioTap(launch: Exclude<Launch, Upstream>, scope: Scope, presets: Presets | undefined): Tap {
  const logDir = mkdtempSync(join(scope.dir, 'tap-'))
  const launchFile: LaunchFile = {
    command: launch.command,
    args: launch.args ?? [],
    env: { ...scope.env(), ...launch.env },
    cwd: launch.cwd ?? scope.work,
    scopeDir: scope.dir,
    logDir,
    presets,
  }
  writeFileSync(`${logDir}.json`, JSON.stringify(launchFile), { mode: 0o600 })
  const logs = (): Buffer[] => readdirSync(logDir).map((name) => readFileSync(join(logDir, name)))
  return {
    connection: {
      command: process.execPath,
      args: [...PRELOAD, ownModule('setup/witnesses/tap/stdio-tap'), `${logDir}.json`],
    },
    frames: (startedAt) => framesOf(logs(), startedAt),
    close: async () => {},
  }
}
