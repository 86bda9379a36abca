import { mebibytes } from '../reporters/terminal.ts'
import type { Unit } from './plan-schema.ts'
import { type Timeline, usageOf } from '../setup/evidence/timeline.ts'

/** A machine that swaps, or kills a process for its memory, times its own distress. */
const USABLE_SHARE = 0.9

type ArmInUnit = { unit: Unit; arm: string }

/** From the last time that each arm ran. Sessions share more as levels rise, so it errs on the high side. */
const bytesPerSession = new Map<string, number>()

export function noteMemory(arm: ArmInUnit, timeline: Timeline, sessions: number): void {
  const bytes = (usageOf(timeline)?.peak_memory_bytes ?? 0) / sessions
  bytesPerSession.set(keyOf(arm), bytes || (bytesPerSession.get(keyOf(arm)) ?? 0))
}

export function hasRun(arm: ArmInUnit): boolean {
  return bytesPerSession.has(keyOf(arm))
}

/** Why so many sessions cannot fit in memory, if they cannot. */
export function misfitOf(arm: ArmInUnit, sessions: number): string | undefined {
  const needed = (bytesPerSession.get(keyOf(arm)) ?? 0) * sessions
  const available = process.availableMemory()
  if (needed <= available * USABLE_SHARE) return undefined
  return `it needs about ${mebibytes(needed)} of memory, and ${mebibytes(available)} is available`
}

function keyOf({ unit, arm }: ArmInUnit): string {
  return `${unit} ${arm}`
}
