import { inHeadline } from '../headline.ts'
import type { RunDetail } from '../record.ts'
import { playerTitle, stackTitle } from '../rows.ts'
import type { AgenticDocument } from '../schema.ts'
import { graded } from '../tally.ts'
import { describeInterval } from '../../statistics/wording.ts'
import { count } from '../../terminal.ts'
import type { Figure } from '../../report/panels.ts'
import { amount, faults, notMeasured, percent } from '../../report/figures.ts'

export type ArmResults = Omit<AgenticDocument['summary'][number], 'stack'> & {
  /** As it is shown. */
  stack: string
  results: AgenticDocument['results']
  /** The graded ones that the totals count. */
  runs: RunDetail[]
}

type Cost = 'task_tokens' | 'cached_task_tokens' | 'result_tokens' | 'payload_total_tokens'

/** An agent and its model. Stacks are compared under one of these, and never across two. */
export interface Player {
  title: string
  scripted: boolean
  ownBrowser: boolean
  /** What no witness saw of it, and why. */
  unseen: string | null
  arms: ArmResults[]
  comparisons: AgenticDocument['comparisons']
  /** The costs that its file holds, the chief one first. */
  costs: [Cost, ...Cost[]]
}

/** Models first. Arms keep the order of the stacks, so that a stack has the same place in every chart. */
export function playersOf({ summary, results, comparisons, stacks, tasks, harness }: AgenticDocument): Player[] {
  const byPlayer = Map.groupBy(results, playerTitle)
  const headline = new Set(inHeadline(results, tasks))
  const place = ({ stack }: { stack: string | null }): number => stacks.findIndex(({ id }) => id === stack)
  return [...Map.groupBy(summary, playerTitle)].map(([title, arms]) => ({
    title,
    scripted: arms.some(({ scripted }) => scripted),
    ownBrowser: arms.some(({ stack }) => stack === null),
    unseen: arms[0]?.unseen ?? null,
    arms: arms
      .toSorted((a, b) => place(a) - place(b))
      .map((arm) => {
        const own = byPlayer.get(title)?.filter(({ stack }) => stack === arm.stack) ?? []
        return {
          ...arm,
          stack: stackTitle(arm),
          results: own,
          runs: graded(own.flatMap((result) => (headline.has(result) ? result.run_details : []))),
        }
      }),
    comparisons: comparisons.filter((comparison) => playerTitle(comparison) === title),
    costs:
      harness.scoring_version === 1 ? ['payload_total_tokens'] : ['task_tokens', 'cached_task_tokens', 'result_tokens'],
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

/** A stack's own figure for a cost, wherever it is shown: the median of its correct runs, whatever its rivals did. */
export function tokensOf(arm: ArmResults, metric: Cost): Figure {
  const tokens = arm[`${metric}_median_correct_runs`]
  // Its table gives the reason once, as a note in each cell would make it too wide.
  if (tokens === null && arm.unseen && arm.outcomes.correct > 0) return amount(null, 'tokens')
  if (tokens === null) return notMeasured(arm.outcomes.correct > 0 ? 'not in this file' : 'no correct run')
  return amount(tokens, 'tokens', metric === 'task_tokens' && arm.model === null ? 'derived' : undefined)
}

export function timeOf({ duration_ms_median_correct_runs: time, runs }: ArmResults): Figure {
  if (time === null) return notMeasured('no correct run')
  return amount(time, 'ms', runs.some(({ contended }) => contended) ? 'contended' : undefined)
}

export function falseSuccess({ false_success_runs, runs }: ArmResults): Figure {
  if (false_success_runs === null) return notMeasured('no task acts')
  return faults(false_success_runs, runs.filter(({ false_success }) => false_success !== null).length)
}
