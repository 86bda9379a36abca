import { z } from 'zod'
import { buildSchema, machineSchema } from '../setup/evidence/environment.ts'
import { mergedFromSchema, type RunFolder } from '../setup/evidence/run-folder.ts'
import { added } from './added.ts'
import { scoringVersionSchema } from '../setup/evidence/scoring-version.ts'

/** How every published file names the run that it comes from, under `harness`. */
export const runHeaderSchema = z.object({
  run_id: z.string(),
  complete: z.boolean().describe('Every planned cell has a record. One shard of a run is never complete'),
  planned_cells: z.number(),
  recorded_cells: z.number(),
  shard: z.string().nullable(),
  started_at: z.string(),
  wirebench: buildSchema,
  machine: machineSchema,
  versions: z.record(z.string(), z.string().nullable()),
  run_config: z.record(z.string(), z.unknown()),
  config_sha256: z.string(),
  plan_sha256: z.string(),
  scoring_version: scoringVersionSchema,
  merged_from: added(mergedFromSchema),
})

export type RunHeader = z.infer<typeof runHeaderSchema>

export function runHeader({
  run: { plan, planSha256 },
  cells,
  scoring,
}: {
  run: RunFolder
  cells: { record: unknown }[]
  scoring: number
}): RunHeader {
  const planned_cells = plan.blocks.flat().length
  const recorded_cells = cells.filter(({ record }) => record !== undefined).length
  return {
    run_id: plan.run_id,
    complete: planned_cells > 0 && recorded_cells === planned_cells,
    planned_cells,
    recorded_cells,
    shard: plan.shard,
    started_at: plan.created_at,
    wirebench: plan.wirebench,
    machine: plan.machine,
    versions: plan.versions,
    run_config: plan.config,
    config_sha256: plan.config_sha256,
    plan_sha256: planSha256,
    scoring_version: scoring,
    merged_from: plan.merged_from ?? null,
  }
}

/** The first fields of every published JSON file. */
export const stampSchema = z.object({ schema_version: z.literal(1), generated_at: z.string() })

export function stamp(): z.infer<typeof stampSchema> {
  return { schema_version: 1, generated_at: new Date().toISOString() }
}
