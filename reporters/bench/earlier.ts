import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { oldTimingsSchema } from '../owl/schemas.ts'
import { type Benchmark, benchmarkSchema } from './schema.ts'

export const BENCHMARK_FILE = 'benchmark.json'

export interface Earlier {
  /** The fields that a run of concurrency alone leaves as they are. */
  kept?: Partial<Benchmark> & Pick<Benchmark, 'headful'>
  corrupt?: { bytes: Buffer; problem: string }
}

/** The benchmark.json that is already in an output folder. */
export function readEarlier(outputDir: string): Earlier {
  const path = join(outputDir, BENCHMARK_FILE)
  if (!existsSync(path)) return {}
  const bytes = readFileSync(path)
  try {
    const file = z.record(z.string(), z.unknown()).parse(JSON.parse(bytes.toString()))
    if (!('schema_version' in file)) return imported(file)
    const { concurrency: _, generated_at: __, ...kept } = benchmarkSchema.parse(file)
    if (kept.imported) return imported(file)
    // The header of an earlier run of concurrency alone stands for nothing once that part is replaced.
    return kept.harness.run_config.concurrency_only ? {} : { kept }
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : []
    return {
      corrupt: { bytes, problem: issue ? `${issue.path.join('.') || 'the file'}: ${issue.message}` : 'it is not JSON' },
    }
  }
}

function imported(file: unknown): Earlier {
  return { kept: { ...oldTimingsSchema.parse(file), headful: false, imported: true } }
}
