import { mean, min, sum } from 'simple-statistics'
import { byFamily } from './families.ts'
import { ALPHA, type Interval, type NoInterval, whyNoInterval, Z_95 } from './interval.ts'
import { criticalT } from './student.ts'

/** The runs of one task, of which there is at least one. */
export interface Trials {
  passes: number
  runs: number
}

/** Wilson's score interval, for runs that are independent. */
export function wilson({ passes, runs }: Trials, critical = Z_95): Interval | null {
  if (runs === 0) return null
  const squared = critical ** 2
  const centre = (passes + squared / 2) / (runs + squared)
  const half = (critical * Math.sqrt((passes * (runs - passes)) / runs + squared / 4)) / (runs + squared)
  return { low: passes === 0 ? 0 : centre - half, high: passes === runs ? 1 : centre + half }
}

/** The interval of a rate over several families of tasks: Wilson's, at the number of independent runs that they are worth. */
export function clusteredInterval(all: (Trials & { family?: string })[]): {
  interval: Interval | null
  no_interval: NoInterval
} {
  const tasks = byFamily(all, ({ family }) => family).map((unit) => ({
    passes: sum(unit.map(({ passes }) => passes)),
    runs: sum(unit.map(({ runs }) => runs)),
  }))
  const no_interval = whyNoInterval(tasks.map(({ passes, runs }) => passes / runs))
  if (no_interval) return { interval: null, no_interval }
  const total = sum(tasks.map(({ runs }) => runs))
  const rate = sum(tasks.map(({ passes }) => passes)) / total
  const scatter = sum(tasks.map(({ passes, runs }) => (passes - rate * runs) ** 2))
  const variance = (scatter * tasks.length) / (tasks.length - 1) / total ** 2
  const worth = Math.min(total, (rate * (1 - rate)) / variance)
  return { interval: wilson({ passes: rate * worth, runs: worth }, criticalT(ALPHA, tasks.length - 1)), no_interval }
}

/** The chance that k runs of a task all pass, averaged over tasks, for each k that every task has the runs for. */
export function passK(tasks: Trials[]): { k: number; rate: number }[] {
  const length = tasks.length > 0 ? min(tasks.map(({ runs }) => runs)) : 0
  const chances = tasks.map((task) => ({ ...task, chance: 1 }))
  return Array.from({ length }, (_, drawn) => {
    for (const task of chances) task.chance *= Math.max(0, task.passes - drawn) / (task.runs - drawn)
    return { k: drawn + 1, rate: mean(chances.map(({ chance }) => chance)) }
  })
}
