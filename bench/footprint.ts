import { setTimeout as sleep } from 'node:timers/promises'
import type { CellOf } from './plan-schema.ts'
import { listProcesses } from '../setup/process/process-table.ts'
import { type Scope, withScope } from '../setup/process/scope.ts'
import { startSampler } from '../setup/witnesses/sampler/sampler.ts'
import type { Samples } from './evidence.ts'
import { packageBytesOf, programBytes } from './install-size.ts'
import { noteMemory } from './memory-fit.ts'
import { BenchSession, samplingOf, withSessions } from './sessions.ts'
import type { Rig } from './rig.ts'

const SETTLE = { windowMs: 400, quietCpuMs: 20, maxWindows: 12 }

/** One session with no other browser of ours running, since PSS shares a page out among all who map it. */
export async function measureFootprint(cell: CellOf<'footprint'>, rig: Rig): Promise<Samples<'footprint'>> {
  if (cell.unable) return { skipped: cell.unable }
  const { settings, signal } = rig
  const package_bytes = await packageBytesOf(cell, rig)
  return withSessions(cell, rig, (start) =>
    withScope(async (scope) => {
      const session = new BenchSession(rig, 1 + settings.sessionTasks)
      const sampler = await startSampler([scope], samplingOf(cell, rig))
      try {
        await session.start(start, scope)
        await session.work(1)
        await settle(scope, signal)
        await sampler.mark('idle')
        await sleep(settings.footprintIdle * 1000, undefined, { signal })
        await sampler.mark('working')
        await session.work(settings.sessionTasks)
        const timeline = await sampler.stop()
        noteMemory(cell, timeline, 1)
        return { session: session.log, timeline, package_bytes, program_bytes: programBytes(scope.pids()) }
      } finally {
        await Promise.allSettled([sampler.stop(), session.close()])
      }
    }),
  )
}

/** A browser goes on starting after its first page, which is not idling. One that never goes quiet is sampled as it is. */
async function settle(scope: Scope, signal: AbortSignal): Promise<void> {
  const cpuMs = (): number => {
    const pids = new Set(scope.pids())
    return listProcesses().reduce((sum, entry) => sum + (pids.has(entry.pid) ? entry.cpuMs.own : 0), 0)
  }
  for (let window = 0; window < SETTLE.maxWindows; window++) {
    const before = cpuMs()
    await sleep(SETTLE.windowMs, undefined, { signal })
    if (Math.abs(cpuMs() - before) <= SETTLE.quietCpuMs) return
  }
}
