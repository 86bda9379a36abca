import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { uptime } from 'node:os'
import { join } from 'node:path'
import { poll } from '../base/poll.ts'
import { listProcesses, type ProcessEntry } from './process-table.ts'

const ROOTS_FILE = 'roots'
const OPENED_FILE = 'opened'
const CLOCK_SLACK_SECONDS = 1.5

/** Each names a place in the scope's folder, whose name is random. A stack may set one itself, and seldom both. */
const MARKERS = ['HOME', 'TMPDIR']

/** Notes on disk when a scope began. No older process can be its own. */
export function noteOpening(scopeDir: string): void {
  writeFileSync(join(scopeDir, OPENED_FILE), String(uptime()))
}

/** Notes on disk that a process belongs to a scope, so that whichever process survives can end it. */
export function adopt(scopeDir: string, pid: number): void {
  appendFileSync(join(scopeDir, ROOTS_FILE), `${pid} ${uptime()}\n`)
}

/**
 * The live processes of a scope: those it adopted, those that bear its mark, and all their descendants.
 * A process group is not enough, since Chromium, its crash handler and some agents each start their own.
 */
export function membersOf(scopeDir: string): number[] {
  const processes = listProcesses().filter(({ pid }) => pid !== process.pid)
  const roots = readRoots(scopeDir)
  for (const { pid, startedAt } of processes) {
    const adoptedAt = roots.get(pid)
    const reused = adoptedAt !== undefined && startedAt > adoptedAt + CLOCK_SLACK_SECONDS
    if (reused) roots.delete(pid)
  }
  const isMarked = markOf(scopeDir, processes)
  const direct = processes.filter((entry) => roots.has(entry.pid) || roots.has(entry.leader) || isMarked(entry))
  const members = new Set(direct.map(({ pid }) => pid))
  const children = Map.groupBy(processes, ({ parent }) => parent)
  for (const pid of members) for (const child of children.get(pid) ?? []) members.add(child.pid)
  return [...members]
}

/** Ends every process of a scope and removes its folder. */
export async function sweep(scopeDir: string): Promise<void> {
  const known = new Set<number>()
  const killAll = (): true | undefined => {
    const alive = membersOf(scopeDir)
    for (const pid of alive) {
      // A dying process loses its parent and its arguments, and must still be waited for.
      if (!known.has(pid)) remember(scopeDir, pid)
      known.add(pid)
      kill(pid)
    }
    return alive.length === 0 || undefined
  }
  await poll(killAll, { timeoutMs: 10_000, everyMs: 10 })
  await rm(scopeDir, { recursive: true, force: true, maxRetries: 5 })
}

/**
 * A daemon keeps its variables when it leaves its parent, its session and its folder. Chromium writes its title over
 * them, so naming the folder counts too, except at a terminal or in an older session: that is a user looking in.
 * A daemon that drops both variables and leaves the folder is missed.
 */
function markOf(scopeDir: string, processes: ProcessEntry[]): (entry: ProcessEntry) => boolean {
  const openedAt = Number(readNote(scopeDir, OPENED_FILE)) - CLOCK_SLACK_SECONDS
  const older = new Set(processes.filter(({ startedAt }) => startedAt < openedAt).map(({ pid }) => pid))
  const variables = MARKERS.map((name) => `${name}=${scopeDir}/`)
  return (entry) => {
    if (older.has(entry.pid)) return false
    const isOnlooker = entry.hasTerminal || older.has(entry.leader)
    return (!isOnlooker && entry.paths().includes(scopeDir)) || entry.hasVariable(variables)
  }
}

function remember(scopeDir: string, pid: number): void {
  try {
    adopt(scopeDir, pid)
  } catch {
    // A full disk must not stop the clean-up.
  }
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL')
  } catch {
    // It ended by itself.
  }
}

function readRoots(scopeDir: string): Map<number, number> {
  const lines = readNote(scopeDir, ROOTS_FILE).matchAll(/^(\d+) ([\d.]+)\n/gm)
  return new Map(Array.from(lines, ([, pid, adoptedAt]) => [Number(pid), Number(adoptedAt)]))
}

function readNote(scopeDir: string, name: string): string {
  const path = join(scopeDir, name)
  return existsSync(path) ? readFileSync(path, 'utf8') : ''
}
