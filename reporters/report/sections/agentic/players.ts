import { mean } from 'simple-statistics'
import type { RunDetail } from '../../../agentic/record.ts'
import { playerTitle } from '../../../agentic/rows.ts'
import type { AgenticDocument } from '../../../agentic/schema.ts'
import { graded } from '../../../agentic/tally.ts'
import { describeInterval } from '../../../statistics/wording.ts'
import { count } from '../../../terminal.ts'
import type { Figure } from '../../blocks.ts'
import { faults, notMeasured, percent } from '../../figures.ts'

export type ArmResults = AgenticDocument['summary'][number] & {
  results: AgenticDocument['results']
  /** The graded ones. */
  runs: RunDetail[]
}

/** An agent and its model. Stacks are compared under one of these, and never across two. */
export interface Player {
  title: string
  scripted: boolean
  arms: ArmResults[]
  comparisons: AgenticDocument['comparisons']
}

/** Models first. Arms keep the order of the stacks, so that a stack has the same place in every chart. */
export function playersOf({ summary, results, comparisons, stacks }: AgenticDocument): Player[] {
  const byPlayer = Map.groupBy(results, playerTitle)
  const place = ({ stack }: { stack: string }): number => stacks.findIndex(({ id }) => id === stack)
  return [...Map.groupBy(summary, playerTitle)].map(([title, arms]) => ({
    title,
    scripted: arms.some(({ scripted }) => scripted),
    arms: arms
      .toSorted((a, b) => place(a) - place(b))
      .map((arm) => {
        const own = byPlayer.get(title)?.filter(({ stack }) => stack === arm.stack) ?? []
        return { ...arm, results: own, runs: graded(own.flatMap(({ run_details }) => run_details)) }
      }),
    comparisons: comparisons.filter((comparison) => playerTitle(comparison) === title),
  }))
}

export function correctness({ correct_rate, correct_interval, outcomes, graded_runs }: ArmResults): Figure {
  if (correct_rate === null) return notMeasured('no graded run')
  const interval = correct_interval ? `, CI ${describeInterval(correct_interval)}` : ''
  return {
    text: percent(correct_rate),
    value: correct_rate,
    note: `${count(outcomes.correct)} of ${count(graded_runs)} runs${interval}`,
  }
}

/**
 * Result tokens over the tasks that every stack solved, as the geometric mean of each task's median. An arm's own median
 * would be over other tasks than its neighbour's. A stack that solved nothing has no figure, and takes none from the rest.
 */
export function sharedTokens({ arms }: Player): { tasks: number; byStack: Map<string, number> } {
  const solvers = arms
    .map(({ stack, results }) => {
      const medians = results.map((row) => [row.task, row.correct_runs.payload_total_tokens?.median ?? 0] as const)
      return { stack, medians: new Map(medians.filter(([, tokens]) => tokens > 0)) }
    })
    .filter(({ medians }) => medians.size > 0)
  const isShared = (task: string): boolean => solvers.every(({ medians }) => medians.has(task))
  const logs = solvers.flatMap(({ stack, medians }) => {
    const own = [...medians].filter(([task]) => isShared(task)).map(([, tokens]) => Math.log(tokens))
    return own.length > 0 ? { stack, own } : []
  })
  return {
    tasks: logs[0]?.own.length ?? 0,
    byStack: new Map(logs.map(({ stack, own }) => [stack, Math.exp(mean(own))])),
  }
}

export function falseSuccess({ false_success_runs, runs }: ArmResults): Figure {
  if (false_success_runs === null) return notMeasured('no task acts')
  return faults(false_success_runs, runs.filter(({ false_success }) => false_success !== null).length)
}
