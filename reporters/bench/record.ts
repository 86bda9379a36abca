import { z } from 'zod'
import { comparisonSchema, footprintSchema, levelSchema, storeSizeSchema } from './schema.ts'

export const loadSchema = z.object({ before: z.number(), after: z.number() })

/** What a cell's test puts on its meta. It has the one field that its part of the suite gives. */
export const benchRecordSchema = z.object({
  load: loadSchema,
  /** The arms' failures. A cell that has any is red. */
  errors: z.array(z.string()),
  comparison: comparisonSchema.optional(),
  footprint: footprintSchema.optional(),
  level: levelSchema.optional(),
  store: storeSizeSchema.optional(),
})

export type BenchRecord = z.infer<typeof benchRecordSchema>
