import { z } from 'zod'
import { versionSourceSchema } from '../../setup/stacks/version.ts'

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
