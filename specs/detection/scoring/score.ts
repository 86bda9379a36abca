import { isTelling } from '../../../reporters/detection/fingerprints.ts'
import { type DetectorResult, HASHES } from '../../../reporters/detection/schema.ts'
import { messageOf } from '../../../setup/base/usage-error.ts'
import type { StoredCell } from '../../../setup/evidence/cell-folder.ts'
import type { Detector } from '../plan-schema.ts'
import { type LaunchRecord, launchesSchema, SCREENSHOT } from '../evidence.ts'
import { parseCreepjs } from './creepjs.ts'
import { hasNoisyCanvas, parseLocal } from './local.ts'

/** A pure function of one detector's evidence on one arm. */
export function scoreArm(detector: Detector, stored: StoredCell, scoring?: number): DetectorResult {
  const launches = stored.json('launches.json', launchesSchema)
  const nothing = {
    findings: null,
    error: null,
    reason: null,
    stable: null,
    changed: [],
    screenshot: stored.bytes(SCREENSHOT) ? SCREENSHOT : null,
    evidence: stored.path,
  }
  const unsupported = launches.find((launch) => launch.unsupported)
  if (unsupported) return { ...nothing, reason: unsupported.error }
  try {
    const [first, second] = launches.map((launch) => findingsOf(detector, launch))
    const isNoisy = launches.some(({ seen }) => hasNoisyCanvas(seen))
    const changed = HASHES.filter((name) => first?.[name] !== second?.[name] || (name === 'canvas_hash' && isNoisy))
    // Four hashes that were all withheld agree, and show nothing.
    const isCompared = changed.length > 0 || HASHES.some((name) => isTelling(first?.[name], scoring))
    return { ...nothing, findings: first ?? null, stable: isCompared ? changed.length === 0 : null, changed }
  } catch (error) {
    return { ...nothing, error: messageOf(error) }
  }
}

function findingsOf(detector: Detector, { seen, error }: LaunchRecord): NonNullable<DetectorResult['findings']> {
  if (error !== null) throw new Error(error)
  return detector === 'local' ? parseLocal(seen) : parseCreepjs(String(seen))
}
