import { rotate } from '../setup/base/rotate.ts'
import { type CellOf, twinOf } from './plan-schema.ts'
import type { Samples } from './evidence.ts'
import type { Rig } from './rig.ts'
import type { Stopwatch } from './stopwatch.ts'

/** One arm of a comparison, ready to be timed. */
export interface Timer {
  /** One iteration comes first and is not kept. */
  needsWarmUp?: boolean
  iterate(watch: Stopwatch): Promise<void>
  close?(): Promise<void>
}

export type TimerFactory = (id: string, rig: Rig) => Promise<Timer>

/** Gives each arm one iteration in turn, so that whatever drifts on the machine falls on all of them alike. */
export async function measureComparison(
  { arms, twin }: CellOf<'comparison'>,
  timerOf: TimerFactory,
  rig: Rig,
): Promise<Samples<'comparison'>> {
  const timers: [arm: string, timer: Timer][] = []
  const samples: Samples<'comparison'> = []
  try {
    for (const id of arms) timers.push([id, await timerOf(id, rig)])
    if (twin) timers.push([twinOf(twin), await timerOf(twin, rig)])
    for (const [, timer] of timers) if (timer.needsWarmUp) await rig.stopwatch().run(timer.iterate)
    for (let iteration = 1; iteration <= rig.plan.iterations; iteration++) {
      for (const [arm, timer] of orderOf(timers, iteration))
        samples.push({ arm, iteration, ...(await rig.stopwatch().run(timer.iterate)) })
    }
    return samples
  } finally {
    for (const [, timer] of timers) await timer.close?.()
  }
}

/** Turns by one each time, and reverses after each full turn: no arm always goes first, or always follows the same arm. */
export function orderOf<Arm>(arms: Arm[], iteration: number): Arm[] {
  const turned = rotate(arms, iteration - 1)
  return arms.length > 2 && Math.floor((iteration - 1) / arms.length) % 2 === 1 ? turned.reverse() : turned
}
