import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { messageOf, UsageError } from '../setup/base/usage-error.ts'
import { plain } from './terminal.ts'

export function readPublished<Value>(outputDir: string, file: string, schema: z.ZodType<Value>): Value {
  const path = join(outputDir, file)
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read: ${plain(describeProblem(error))}. To write it again from its evidence, run its suite with --replay latest.`,
    )
  }
}

/** Why a stored file could not be used, in a few words. */
export function describeProblem(error: unknown): string {
  if (error instanceof SyntaxError) return 'it is not valid JSON'
  const [issue] = error instanceof z.ZodError ? error.issues : []
  return issue ? `${z.core.toDotPath(issue.path)} does not fit its schema (${issue.message})` : messageOf(error)
}
