import type { Settings } from '../../setup/config/load.ts'
import { latestRunId } from '../../setup/evidence/run-folder.ts'
import type { Suite } from './suite.ts'

/** Whether a suite takes part when all are run. */
export function isAsked({ id, onlyWith }: Suite, settings: Settings): boolean {
  if (!onlyWith) return true
  return (settings.replay ? latestRunId(settings.outputDir, id) : settings[onlyWith]) !== undefined
}
