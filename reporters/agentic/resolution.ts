import { type AgenticPlan, BASELINE } from '../../specs/agentic/plan-schema.ts'
import { detectableDifference, detectableRatio } from '../statistics/detectable.ts'
import { FEWEST_UNITS } from '../statistics/interval.ts'
import { count, plural } from '../terminal.ts'
import type { Comparison } from './comparisons.ts'
import { familyOf } from './family.ts'

// They give the sizes that bgrins/zoo-sites estimates: 260 tasks for 5 points, and 31 for 20% in tokens.
export const ASSUMED_NOISE = 0.035
export const ASSUMED_LOG_VARIANCE = 0.35 ** 2

/** Above this, a run cannot be said to rank anything. */
const COARSE = 0.25

/** What a plan should be able to tell apart, before anything is measured. */
export function expectedResolution({ tasks, blocks }: Pick<AgenticPlan, 'tasks' | 'blocks'>): string {
  const arms = blocks.flatMap(({ task, arms: own }) => (task === BASELINE ? [] : own))
  const stacks = new Set(arms.map(({ stack }) => stack)).size
  const comparisons = Math.max(1, (stacks * (stacks - 1)) / 2)
  const families = new Set(tasks.map(familyOf)).size
  const points = detectableDifference(families, ASSUMED_NOISE, comparisons)
  const tokens = detectableRatio(families, ASSUMED_LOG_VARIANCE, comparisons)
  if (points === null || tokens === null) return tooFew(tasks.length)
  return `Estimate: ${plural(tasks.length, 'task')} should show a difference of ${inPoints(points)} in correctness, or of ${count(Math.max(1, tokens * 100))}% in tokens.`
}

/** What a finished run could have told apart, by its least sensitive comparison. Null if it compared nothing. */
export function resolutionOf(comparisons: Comparison[]): string | null {
  const [coarsest] = comparisons
    .map(({ correct_rate }) => correct_rate)
    .filter(({ n }) => n > 0)
    .sort((a, b) => (b.detectable ?? 2) - (a.detectable ?? 2))
  if (!coarsest) return null
  const { n, detectable } = coarsest
  if (detectable === null) return tooFew(n)
  const points = inPoints(detectable)
  return detectable > COARSE
    ? `${plural(n, 'task')} cannot rank stacks on correctness: a difference under ${points} could be missed.`
    : `With ${plural(n, 'task')}, a difference in correctness under ${points} could be missed.`
}

function inPoints(share: number): string {
  return plural(Math.max(1, Math.round(share * 100)), 'point')
}

function tooFew(tasks: number): string {
  const which = tasks < FEWEST_UNITS ? '' : ' families of them'
  return `${plural(tasks, 'task')} cannot rank stacks: it takes at least ${FEWEST_UNITS}${which} to tell a difference from chance.`
}
