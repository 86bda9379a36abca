import { membersOf } from '../../process/members.ts'
import { listProcesses, type ProcessEntry } from '../../process/process-table.ts'
import type { SamplerJob } from './sampler.ts'

/** A new process has its parent's arguments for a moment, so it is looked at more than once. */
const LOOKS = 2

/** The processes that a sampler watches. It asks the scopes only about newcomers, since that reads every command line. */
export class Tree {
  #job: SamplerJob
  #members = new Set<number>()
  #looks = new Map<number, number>()
  #endedBeforeMs: number | undefined
  /** The harness, with no CPU time but that of the children that ended since the first look. Only if the job asks. */
  asParent: Pick<ProcessEntry, 'pid' | 'parent' | 'cpuMs'>[] = []

  constructor(job: SamplerJob) {
    this.#job = job
  }

  processes(): ProcessEntry[] {
    const all = listProcesses()
    this.#looks = new Map(all.map(({ pid }) => [pid, (this.#looks.get(pid) ?? 0) + 1]))
    const members = new Set([...this.#members].filter((pid) => this.#looks.has(pid)))
    for (const { pid, parent } of all) if (members.has(parent)) members.add(pid)
    if (all.some(({ pid }) => !members.has(pid) && (this.#looks.get(pid) ?? 0) <= LOOKS))
      for (const pid of this.#job.scopeDirs.flatMap(membersOf)) members.add(pid)
    this.#members = members
    if (this.#job.withEndedChildren) {
      const endedMs = all.find(({ pid }) => pid === process.pid)?.cpuMs.children ?? 0
      const children = endedMs - (this.#endedBeforeMs ??= endedMs)
      this.asParent = [{ pid: process.pid, parent: 0, cpuMs: { own: 0, children } }]
    }

    const own = all.filter(({ pid }) => members.has(pid))
    return this.#job.below === undefined ? own : below(this.#job.below, own)
  }
}

function below(script: string, processes: ProcessEntry[]): ProcessEntry[] {
  const byPid = new Map(processes.map((entry) => [entry.pid, entry]))
  const lineOf = (entry: ProcessEntry | undefined): ProcessEntry[] =>
    entry ? [entry, ...lineOf(byPid.get(entry.parent))] : []
  // An agent may name the script too, but not as the first argument of its program.
  const argumentsOf = (entry: ProcessEntry): string =>
    entry
      .paths()
      .split(/[\0 ]/)
      .slice(1)
      .join(' ')
      .replace(/^--import=\S+ /, '')
  const runners = new Set(processes.filter((entry) => argumentsOf(entry).startsWith(script)))
  return processes.filter((entry) => {
    const line = lineOf(entry)
    const hasLeft = line.at(-1)?.parent !== process.pid
    return !runners.has(entry) && (hasLeft || line.some((ancestor) => runners.has(ancestor)))
  })
}
