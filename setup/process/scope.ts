import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { adopt, membersOf, noteOpening, sweep } from './members.ts'
import { ownModule } from './own-files.ts'

/** A private temporary folder and the processes that run in it. Closing it, or the harness dying, ends them all. */
export class Scope {
  // The name is short because Chromium puts a socket below it, and a socket's path is limited to about 100 bytes.
  readonly dir: string = realpathSync(mkdtempSync(join(tmpdir(), 'wb-')))

  /** Where processes start. It is below their TMPDIR, as some stacks upload only from the one and some from the other. */
  readonly work: string = this.folder('tmp/work')

  constructor() {
    tellReaper(`+${this.dir}`)
    noteOpening(this.dir)
  }

  folder(name: string): string {
    const path = join(this.dir, name)
    mkdirSync(path, { recursive: true })
    return path
  }

  /** An environment built from nothing, with a throwaway home. */
  env(home = 'home'): Record<string, string> {
    return {
      PATH: dirname(process.execPath) + delimiter + (process.env.PATH ?? '/usr/bin:/bin'),
      HOME: this.folder(home),
      TMPDIR: this.folder('tmp'),
      LANG: 'C.UTF-8',
    }
  }

  /** Starts a process in a session of its own, so that Ctrl-C reaches the harness alone and is not taken for a crash. */
  spawn(command: string, args: string[], options: SpawnOptions = {}): ChildProcess {
    const child = spawn(command, args, { cwd: this.work, env: this.env(), detached: true, ...options })
    if (child.pid) this.adopt(child.pid)
    return child
  }

  /** For a process that a library started. */
  adopt(pid: number): void {
    adopt(this.dir, pid)
  }

  pids(): number[] {
    return membersOf(this.dir)
  }

  async close(): Promise<void> {
    await sweep(this.dir)
    tellReaper(`-${this.dir}`)
  }
}

export async function withScope<Value>(work: (scope: Scope) => Promise<Value>): Promise<Value> {
  const scope = new Scope()
  try {
    return await work(scope)
  } finally {
    await scope.close()
  }
}

let reaper: ChildProcess | undefined

function tellReaper(line: string): void {
  if (!reaper) {
    reaper = spawn(process.execPath, [ownModule('setup/process/reaper')], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
      cwd: '/',
      env: { PATH: process.env.PATH, NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE },
    })
    reaper.unref()
    reaper.stdin?.on('error', () => (reaper = undefined))
  }
  reaper.stdin?.write(`${line}\n`)
}
