import { plural } from '../../reporters/terminal.ts'
import { LIMITS } from '../../setup/base/limits.ts'
import { UsageError } from '../../setup/base/usage-error.ts'

/** A plan is held in memory whole, so its size is worked out before it is built. */
export function refuseHugePlan(factors: Partial<Record<'task' | 'stack' | 'arm' | 'run', number>>): void {
  if ((factors.run ?? 1) > LIMITS.planRuns)
    throw new UsageError(`AGENTIC_RUNS (--runs) is ${factors.run}, and the limit is ${LIMITS.planRuns}. Lower it.`)
  const entries = Object.entries(factors)
  if (entries.reduce((product, [, count]) => product * count, 1) <= LIMITS.planCells) return
  throw new UsageError(
    `${entries.map(([noun, count]) => plural(count, noun)).join(' × ')} is more than the ${plural(LIMITS.planCells, 'cell')} that a plan may have. Lower AGENTIC_RUNS (--runs), or select fewer tasks.`,
  )
}
