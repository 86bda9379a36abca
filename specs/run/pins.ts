import type { z } from 'zod'
import type { pinsSchema } from '../../reporters/compare/pins.ts'
import type { Settings } from '../../setup/config/load.ts'
import type { Probe } from '../../setup/stacks/probe.ts'
import { findRun, latestRunId } from '../../setup/evidence/run-folder.ts'

interface Pinned {
  stacks: Probe[]
  /** A playbook or a probe drives the stacks, so their dialects matter. */
  isPlayed: boolean
  scripts: Record<string, string | null>
}

/** A part of a run's config, so that a resume or a merge refuses a change. A stored run with none is resumed with none. */
export function pins(
  suite: string,
  { stacks, isPlayed, scripts }: Pinned,
  { resume, outputDir }: Pick<Settings, 'resume' | 'outputDir'>,
): { pins?: z.infer<typeof pinsSchema> } {
  if (resume && latestRunId(outputDir, suite) && !findRun(outputDir, suite, 'latest').plan.config.pins) return {}
  const entries = stacks.map(
    ({ id, version, version_source, dialect, dialect_code_sha256 }) =>
      [id, { version, version_source, dialect, dialect_code_sha256: isPlayed ? dialect_code_sha256 : null }] as const,
  )
  return { pins: { stacks: Object.fromEntries(entries), scripts } }
}
