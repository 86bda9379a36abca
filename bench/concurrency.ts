import type { CellOf } from './plan-schema.ts'
import { now, roundMs } from '../setup/base/clock.ts'
import { Scope } from '../setup/process/scope.ts'
import { startSampler } from '../setup/witnesses/sampler/sampler.ts'
import type { Samples } from './evidence.ts'
import { hasRun, misfitOf, noteMemory } from './memory-fit.ts'
import { BenchSession, samplingOf, withSessions } from './sessions.ts'
import type { Rig } from './rig.ts'

export async function measureLevel(cell: CellOf<'level'>, rig: Rig): Promise<Samples<'level'>> {
  if (cell.unable) return { skipped: cell.unable }
  // One session that is not kept shows what a session needs, and warms up the library as the other parts would have.
  if (!hasRun(cell)) await runSessions({ ...cell, sessions: 1 }, rig)
  const misfit = misfitOf(cell, cell.sessions)
  return misfit ? { skipped: misfit } : runSessions(cell, rig)
}

/** All sessions start at once, and none closes until the last is done, so the peak is that of the whole level. */
function runSessions(cell: CellOf<'level'>, rig: Rig): Promise<Samples<'level'>> {
  const tasks = cell.unit === 'stack' ? rig.settings.sessionTasks : 1
  return withSessions(cell, rig, async (start, shared) => {
    const users = Array.from({ length: cell.sessions }, () => ({
      session: new BenchSession(rig, tasks),
      scope: new Scope(),
    }))
    const sampler = await startSampler([...shared, ...users.map(({ scope }) => scope)], samplingOf(cell, rig))
    try {
      const startedAt = now()
      const working = users.map(({ session, scope }) => session.start(start, scope).then(() => session.work()))
      // After an interrupt, a session that was still starting is in the middle of its tear-down.
      await Promise.allSettled(working)
      await Promise.all(working)
      const total_ms = roundMs(now() - startedAt)
      const timeline = await sampler.stop()
      noteMemory(cell, timeline, cell.sessions)
      return { sessions: users.map(({ session }) => session.log), total_ms, timeline }
    } finally {
      await Promise.allSettled([sampler.stop(), ...users.map(({ session }) => session.close())])
      for (const { scope } of users) await scope.close()
    }
  })
}
