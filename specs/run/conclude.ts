import type { Settings } from '../../setup/config/load.ts'
import type { CellOutcome, RunContext } from './context.ts'
import { followUp } from './follow-up.ts'
import { publishSuite, type SuiteResult } from './publish.ts'
import type { Suite } from './suite.ts'

export interface Ending {
  outcomes: CellOutcome[]
  /** From opening or closing the run. */
  startErrors: string[]
  /** Thrown where nothing could catch them. */
  strayErrors: string[]
  interrupted: boolean
}

/** Publishes a run whose cells have had their turn, draws the report and, with settings, uploads. */
export async function conclude(
  suite: Suite,
  context: RunContext,
  settings: Settings | undefined,
  { outcomes, startErrors, strayErrors, interrupted }: Ending,
): Promise<SuiteResult> {
  const result = await publishSuite(suite, context, outcomes)
  result.invalid.unshift(...startErrors.map((message) => `The suite could not start: ${message}`))
  // A signal to the whole process group may end a worker that is starting, which is no fault of the harness.
  const faults = interrupted ? [] : strayErrors
  result.invalid.push(...faults.map((message) => `The harness failed outside any cell: ${message}`))
  // No readiness gate can see a fault outside the cells, so such a run is not uploaded.
  await followUp(result, interrupted || strayErrors.length > 0 ? undefined : settings)
  return result
}
