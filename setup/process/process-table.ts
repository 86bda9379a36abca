import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { uptime } from 'node:os'
import { runProgramSync } from './run.ts'

export interface ProcessEntry {
  pid: number
  parent: number
  /** Its session on Linux, and its process group elsewhere. */
  leader: number
  hasTerminal: boolean
  /** Seconds since boot. */
  startedAt: number
  /** CPU time so far: its own, and on Linux that of the children that it has waited for. */
  cpuMs: { own: number; children: number }
  /** PSS where `MEMORY_BASIS` says so, else RSS. Null if it cannot be read. */
  memoryBytes(): number | null
  /** Its arguments and, on Linux, its working folder. Never its environment. */
  paths(): string
  /** Whether it was started with a `NAME=value` that begins with one of these. Only Linux tells, and nothing read is kept. */
  hasVariable(beginnings: string[]): boolean
}

const TICKS_PER_SECOND = 100

/** PSS shares each page out among the processes that map it. Summed RSS counts it once for each of them. */
export const MEMORY_BASIS: 'pss' | 'rss' = existsSync('/proc/self/smaps_rollup') ? 'pss' : 'rss'

export function listProcesses(): ProcessEntry[] {
  if (process.platform !== 'linux') return fromPs()
  const kernels = kernelThreads()
  return readdirSync('/proc').flatMap((name) => (kernels.has(name) ? [] : fromProc(name)))
}

/** They are most of a quiet machine's table. In a container, 2 is an ordinary process, and none of them is seen. */
function kernelThreads(): Set<string> {
  const read = (file: string): string => whileAlive(() => readFileSync(`/proc/2/${file}`, 'utf8'))
  return new Set(read('stat').startsWith('2 (kthreadd) ') ? read('task/2/children').split(' ') : [])
}

function fromProc(name: string): ProcessEntry[] {
  const stat = /^\d+$/.test(name) ? whileAlive(() => readFileSync(`/proc/${name}/stat`, 'utf8')) : ''
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  if (!stat || fields[0] === 'Z') return []
  const cpuFrom = (user: number): number =>
    ((Number(fields[user]) + Number(fields[user + 1])) * 1000) / TICKS_PER_SECOND
  return [
    {
      pid: Number(name),
      parent: Number(fields[1]),
      leader: Number(fields[3]),
      hasTerminal: fields[4] !== '0',
      startedAt: Number(fields[19]) / TICKS_PER_SECOND,
      cpuMs: { own: cpuFrom(11), children: cpuFrom(13) },
      memoryBytes: () => memoryFromProc(name),
      paths: () =>
        `${whileAlive(() => readFileSync(`/proc/${name}/cmdline`, 'utf8'))} ${whileAlive(() => readlinkSync(`/proc/${name}/cwd`))}`,
      hasVariable(beginnings) {
        const variables = `\0${whileAlive(() => readFileSync(`/proc/${name}/environ`, 'utf8'))}`
        return beginnings.some((beginning) => variables.includes(`\0${beginning}`))
      },
    },
  ]
}

function memoryFromProc(pid: string): number | null {
  const [file, pattern] = MEMORY_BASIS === 'pss' ? ['smaps_rollup', /^Pss: +(\d+)/m] : ['status', /^VmRSS:\s+(\d+)/m]
  const kib = pattern.exec(whileAlive(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')))?.[1]
  return kib === undefined ? null : Number(kib) * 1024
}

function whileAlive(read: () => string): string {
  try {
    return read()
  } catch {
    return ''
  }
}

function fromPs(): ProcessEntry[] {
  const table = runProgramSync('ps', ['-axww', '-o', 'pid=,ppid=,pgid=,tty=,state=,rss=,time=,etime=,command='], {
    maxBuffer: 1 << 26,
  })
  return table.split('\n').flatMap((line) => {
    const [pid, parent, leader, terminal, state, rss, cpu = '', elapsed, ...command] = line.trim().split(/\s+/)
    if (!elapsed || state?.startsWith('Z')) return []
    return [
      {
        pid: Number(pid),
        parent: Number(parent),
        leader: Number(leader),
        hasTerminal: !terminal?.startsWith('?'),
        startedAt: uptime() - secondsOf(elapsed),
        cpuMs: { own: secondsOf(cpu) * 1000, children: 0 },
        memoryBytes: () => Number(rss) * 1024,
        paths: () => command.join(' '),
        hasVariable: () => false,
      },
    ]
  })
}

function secondsOf(clock: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = clock.split(/[-:]/).map(Number).reverse()
  return seconds + 60 * (minutes + 60 * (hours + 24 * days))
}
