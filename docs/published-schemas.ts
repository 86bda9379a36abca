import type { z } from 'zod'
import { compareSchema } from '../reporters/compare/schema.ts'
import { entrySchema } from '../reporters/history/entry.ts'
import { historySchema } from '../reporters/history/schema.ts'
import { environmentSchema, readinessSchema, reportDataSchema, versionsSchema } from '../reporters/report/schema.ts'
import { SUITES } from '../specs/suites.ts'

const ofSuites = SUITES.map(
  async ({ file, publisher }) => [file.replace(/\.json$/, ''), (await publisher()).schema] as const,
)

/** By the file's name, less `.json`. */
export const PUBLISHED_SCHEMAS: Record<string, z.ZodType> = {
  ...Object.fromEntries(await Promise.all(ofSuites)),
  compare: compareSchema,
  environment: environmentSchema,
  history: historySchema,
  'history-entry': entrySchema,
  'publish-readiness': readinessSchema,
  'report-data': reportDataSchema,
  versions: versionsSchema,
}
