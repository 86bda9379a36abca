import { agentic } from './agentic/suite.ts'
import { fidelity } from './fidelity/suite.ts'
import type { PlannedCell, Suite } from './run/suite.ts'

/** Whether the assertions of a suite's spec hold for a cell. It only chooses the mark on the progress line. */
export type Passes<Result = unknown> = (result: Result) => boolean

/** The suites whose command measures in its own process. Any other starts Vitest, which more than doubles a start's cost. */
export const PASSING = new Map([
  entry(
    agentic,
    ({ outcome, outcome_reason: reason, rules }) =>
      (outcome === 'correct' || outcome === 'wrong' || reason === 'declined') && rules.every(({ held }) => held),
  ),
  entry(fidelity, ({ error }) => error === null),
])

function entry<Plan, Cell extends PlannedCell, Result>(
  suite: Suite<Plan, Cell, Result>,
  passes: Passes<Result>,
): [Suite, Passes] {
  return [suite, passes as Passes]
}
