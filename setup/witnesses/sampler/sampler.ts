import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Timeline } from '../../evidence/timeline.ts'
import { ownModule } from '../../process/own-files.ts'
import type { Scope } from '../../process/scope.ts'

export interface Sampler {
  /** Names this moment, and takes a full sample at it. Await it outside whatever you time. */
  mark(name: string): Promise<void>
  /** Takes a last sample. Call it before the processes end, or their last CPU time is missed. It may be called again. */
  stop(): Promise<Timeline>
}

export interface SamplerJob {
  scopeDirs: string[]
  /**
   * A script's path. Of the processes that the harness started, only those below the one that runs it are counted, which
   * leaves out an agent and its tap. Processes that have left their parent, such as a stack's daemon, still count.
   */
  below?: string
  /** Also counts the CPU time of every child of the harness that ends meanwhile, which only Linux tells. */
  withEndedChildren?: boolean
}

export type SamplerRequest = { id: number; mark?: string }
export type SamplerReply = { id: number; timeline?: Timeline }

/** Samples the memory and CPU time of all processes in some scopes, on a thread of its own. */
export async function startSampler(
  scopes: Pick<Scope, 'dir'>[],
  options: Omit<SamplerJob, 'scopeDirs'> = {},
): Promise<Sampler> {
  const workerData: SamplerJob = { scopeDirs: scopes.map(({ dir }) => dir), ...options }
  // A test runner's own flags would load its hooks into the thread.
  const worker = new Worker(ownModule('setup/witnesses/sampler/thread'), { workerData, execArgv: [] })
  const waiting = new Map<number, (reply: SamplerReply) => void>()
  await once(worker, 'message')
  const failed = new Promise<never>((_, reject) => worker.on('error', reject))
  failed.catch(() => {})
  worker.on('message', (reply: SamplerReply) => waiting.get(reply.id)?.(reply))

  const request = (mark?: string): Promise<SamplerReply> => {
    const id = waiting.size
    const reply = new Promise<SamplerReply>((resolve) => waiting.set(id, resolve))
    worker.postMessage({ id, mark } satisfies SamplerRequest)
    return Promise.race([reply, failed])
  }
  const finish = async (): Promise<Timeline> => {
    const { timeline } = await request().finally(() => worker.terminate())
    if (!timeline) throw new Error('The sampler gave no timeline')
    return timeline
  }
  let stopped: Promise<Timeline> | undefined
  return {
    mark: async (name) => void (stopped ?? (await request(name))),
    stop: () => (stopped ??= finish()),
  }
}
