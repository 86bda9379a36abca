import { median } from 'simple-statistics'
import type { Paired } from '../statistics/paired.ts'
import type { Trials } from '../statistics/rates.ts'
import { METRICS } from './metrics.ts'
import type { RunDetail } from './record.ts'
import { graded } from './tally.ts'

/** What two arms are compared on, correctness first, and what each is called. */
export const COMPARED = {
  correct_rate: 'Correct',
  task_tokens: 'Task tokens',
  cached_task_tokens: 'With a cache',
  result_tokens: 'Result tokens',
  payload_total_tokens: 'Payload tokens',
  client_prompt_tokens: 'Model tokens',
  tool_calls: 'Calls',
  duration_ms: 'Time',
} as const

export type Compared = keyof typeof COMPARED

/** What people are shown. Payload tokens miss part of a result, so they stand in only where a file has nothing better. */
export function shownQuantities(scoring: number): Compared[] {
  return (Object.keys(COMPARED) as Compared[]).filter(
    (quantity) => scoring === 1 || quantity !== 'payload_total_tokens',
  )
}

export function perCompared<Value>(valueOf: (quantity: Compared) => Value): Record<Compared, Value> {
  const entries = (Object.keys(COMPARED) as Compared[]).map((quantity) => [quantity, valueOf(quantity)])
  return Object.fromEntries(entries) as Record<Compared, Value>
}

interface Result {
  agent: string
  model: string | null
  stack: string | null
  task: string
  run_details: RunDetail[]
}

export interface ArmTasks extends Pick<Result, 'agent' | 'model' | 'stack'> {
  /** The tasks with a graded run. Costs are medians over the correct runs, and null if there is none. */
  tasks: Map<string, Trials & Record<Compared, number | null> & { family?: string }>
}

/** Reduces each arm to one value for each task, since the runs of a task are not independent. */
export function armsOf(results: Result[], tasks: { id: string; family?: string }[] = []): ArmTasks[] {
  const families = new Map(tasks.map(({ id, family }) => [id, family]))
  const split = splitBlocks(results)
  const arms = new Map<string, ArmTasks>()
  for (const { agent, model, stack, task, run_details } of results) {
    const key = JSON.stringify([agent, model, stack])
    const arm = arms.get(key) ?? { agent, model, stack, tasks: new Map() }
    arms.set(key, arm)
    const runs = graded(run_details)
    if (runs.length === 0) continue
    const correct = runs.filter((run) => run.correct)
    const timed = correct.filter(({ run, contended }) => !contended && !split.has(`${task}|${run}`))
    const values = perCompared((quantity) => {
      if (quantity === 'correct_rate') return correct.length / runs.length
      const measured = (quantity === 'duration_ms' ? timed : correct).flatMap((run) => METRICS[quantity](run) ?? [])
      return measured.length > 0 ? median(measured) : null
    })
    arm.tasks.set(task, { passes: correct.length, runs: runs.length, family: families.get(task), ...values })
  }
  return [...arms.values()]
}

/** Correctness over the tasks that both ran, and each cost over the tasks that both solved. */
export function pairArms(before: ArmTasks, after: ArmTasks): Record<Compared, Paired> {
  return perCompared((quantity) => ({
    scale: quantity === 'correct_rate' ? 'difference' : 'ratio',
    pairs: [...before.tasks].flatMap(([task, values]): Paired['pairs'] => {
      const [first, second = null] = [values[quantity], after.tasks.get(task)?.[quantity]]
      return first === null || second === null ? [] : [[first, second, values.family]]
    }),
  }))
}

/** The blocks that were finished across a resume, so that their arms did not meet the same machine load. */
function splitBlocks(results: Result[]): Set<string> {
  const cells = results.flatMap(({ task, run_details }) =>
    run_details.map(({ run, sitting }) => ({ block: `${task}|${run}`, sitting })),
  )
  const last = new Map(cells.map(({ block, sitting }) => [block, sitting]))
  return new Set(cells.filter(({ block, sitting }) => last.get(block) !== sitting).map(({ block }) => block))
}
