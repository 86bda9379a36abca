// The sampler's own thread. A request with a mark is answered when its sample is taken, and one without gets the timeline.
import { parentPort, workerData } from 'node:worker_threads'
import type { Timeline } from '../../evidence/timeline.ts'
import { now, roundMs } from '../../base/clock.ts'
import { MEMORY_BASIS, type ProcessEntry } from '../../process/process-table.ts'
import { CpuLedger } from './cpu-ledger.ts'
import type { SamplerJob, SamplerReply, SamplerRequest } from './sampler.ts'
import { Tree } from './tree.ts'

const SAMPLE_INTERVAL_MS = 100

/** Reading PSS walks every page table. Held to this share of one core, it takes little from what it watches. */
const MEMORY_DUTY = 0.1

const tree = new Tree(workerData as SamplerJob)
const ledger = new CpuLedger()
const timeline: Timeline = { basis: MEMORY_BASIS, samples: [], marks: [], sampler_cpu_ms: 0 }
const startedAt = now()
let memoryDueAt = startedAt

sample(true)
setInterval(() => sample(now() >= memoryDueAt), SAMPLE_INTERVAL_MS)
parentPort?.postMessage('ready')
parentPort?.on('message', ({ id, mark }: SamplerRequest) => {
  const t_ms = sample(true)
  if (mark !== undefined) timeline.marks.push({ t_ms, name: mark })
  parentPort?.postMessage({ id, ...(mark === undefined && { timeline }) } satisfies SamplerReply)
})

function sample(withMemory: boolean): number {
  const [at, busyAt] = [now(), busyMs()]
  const processes = tree.processes()
  const t_ms = roundMs(at - startedAt)
  const memory_bytes = withMemory ? memoryOf(processes) : null
  const cpu_ms = ledger.totalMs([...processes, ...tree.asParent])
  timeline.samples.push({ t_ms, processes: processes.length, cpu_ms, memory_bytes })
  timeline.sampler_cpu_ms = roundMs(timeline.sampler_cpu_ms + busyMs() - busyAt)
  return t_ms
}

function memoryOf(processes: ProcessEntry[]): number | null {
  const [at, busyAt] = [now(), busyMs()]
  const sizes = processes.map((entry) => entry.memoryBytes())
  memoryDueAt = at + (busyMs() - busyAt) / MEMORY_DUTY
  // A sum that lacks a process would look right and be too low.
  return sizes.reduce<number | null>((sum, size) => (sum === null || size === null ? null : sum + size), 0)
}

function busyMs(): number {
  // Node 22.18 lacks it.
  const usage = process.threadCpuUsage?.()
  return usage ? (usage.user + usage.system) / 1000 : now()
}
