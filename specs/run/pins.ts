import { z } from 'zod'
import type { Settings } from '../../setup/config/load.ts'
import type { Probe } from '../../setup/stacks/probe.ts'
import { versionSourceSchema } from '../../setup/stacks/version.ts'
import { findRun, latestRunId } from '../../setup/evidence/run-folder.ts'

/** `pins` in a run's config: the releases that were measured, and hashes of the code that measured them. */
export const pinsSchema = z.object({
  stacks: z.record(
    z.string(),
    z.object({
      version: z.string().nullable(),
      version_source: versionSourceSchema.nullable(),
      dialect: z.string().nullable(),
      dialect_code_sha256: z.string().nullable(),
    }),
  ),
  scripts: z.record(z.string(), z.string().nullable()),
})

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
