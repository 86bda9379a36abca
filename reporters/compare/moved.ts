import type { Moved } from './schema.ts'
import type { Cost } from './side.ts'

/** Ports and times in a short result have moved a task's tokens by 9% between two scripted runs. */
const CLEAR = 1.25
/** A race with the page costs one more look, which at worst doubles a task, and it strikes a task or two. */
const RACE = { factor: 2, tasks: 2 }
/** A rise of fewer than these is nothing, however small the task. */
const LEAST = { tokens: 100, calls: 2 }
/** A model's runs of one task differ widely, so it takes more, and enough runs that chance would rarely part them. */
const MODEL = { factor: 3, chance: 0.01 }

/** The tasks whose count clearly moved, the largest rise first. A mean over many tasks hides these. */
export function movedTasks(base: Cost, head: Cost, steady: boolean): Moved[] {
  const { kind } = base
  if (kind !== 'tokens' && kind !== 'calls') return []
  const tasks = [...base.values].flatMap(([name, before]) => {
    const [after, first, second] = [head.values.get(name), base.runs?.get(name), head.runs?.get(name)]
    if (!before || !after || !first || !second || Math.max(after / before, before / after) < CLEAR) return []
    const [dearest, cheapest] = [Math.max(...first), Math.min(...second)]
    const factor = cheapest - dearest >= LEAST[kind] ? cheapest / dearest : 1
    return { name, base: before, head: after, factor, chance: chanceOfParting(first.length, second.length) }
  })
  const risen = tasks.filter(({ factor }) => factor >= CLEAR)
  const areMany = new Set(risen.map(({ name }) => base.families?.get(name) ?? name)).size > RACE.tasks
  return tasks
    .map(({ factor, chance, ...task }) => ({
      ...task,
      beyond_chance: steady
        ? factor > RACE.factor || (areMany && factor >= CLEAR)
        : factor > MODEL.factor && chance < MODEL.chance,
    }))
    .sort((a, b) => b.head / b.base - a.head / a.base)
}

/** That every run of one side lies above every run of the other, where nothing differs. */
function chanceOfParting(first: number, second: number): number {
  return Array.from({ length: first }, (_, index) => (index + 1) / (second + index + 1)).reduce((a, b) => a * b, 1)
}
