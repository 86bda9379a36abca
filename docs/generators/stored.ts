import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { z } from 'zod'

export const RESULTS = join(import.meta.dirname, '../results')

/** What a real run published, from docs/results/. */
export function stored<Value>(file: string, schema: z.ZodType<Value>): Value {
  return schema.parse(JSON.parse(readFileSync(join(RESULTS, file), 'utf8')))
}
