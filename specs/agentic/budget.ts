import type { Settings } from '../../setup/config/load.ts'
import type { RunFolder } from '../../setup/evidence/run-folder.ts'
import { Budget } from '../../setup/witnesses/gateway/budget.ts'
import { storedUsage } from '../../setup/witnesses/gateway/spending.ts'

/** A limit covers the whole run, so it starts from what the stored attempts spent. */
export function budgetOf(run: RunFolder, settings: Settings): Budget {
  return new Budget(settings, isLimited(settings) ? storedUsage(run) : [])
}

export function onResume(run: RunFolder, settings: Settings): string[] {
  if (!isLimited(settings)) return []
  const { standing, spent } = budgetOf(run, settings)
  return [`Its stored attempts already spent ${standing.join(' and ')}.${spent ? ' Raise the limit to go on.' : ''}`]
}

function isLimited({ maxTokens, maxCost }: Settings): boolean {
  return (maxTokens ?? maxCost) !== undefined
}
