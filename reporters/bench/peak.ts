import { type Usage, usageOf } from '../../setup/evidence/timeline.ts'
import type { Footprint } from './schema.ts'

/**
 * The whole of a footprint's session, whose peak is the only one shown: a browser may hold more at rest than at work.
 * It is read from the timeline, so a file with no `peak_memory_bytes` has it too. Null if the session failed.
 */
export function wholeSession({ reason, timeline }: Pick<Footprint, 'reason' | 'timeline'>): Usage | null {
  return reason === null && timeline ? usageOf(timeline) : null
}
