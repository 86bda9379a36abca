import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import type { Secrets } from '../base/secrets.ts'
import { messageOf, unknownChoice, UsageError } from '../base/usage-error.ts'
import { writeAtomically } from './atomic-write.ts'
import { buildSchema, describeBuild, describeMachine, machineSchema } from './environment.ts'
import { sha256 } from '../base/hash.ts'
import { tokensBeforeRedaction } from './plan-tokens.ts'
import { SCORING_VERSION, scoringVersionSchema } from './scoring-version.ts'

/** The version of `plan.json` and of the evidence beside it. */
export const EVIDENCE_FORMAT = 1

export const mergedFromSchema = z
  .array(z.object({ run_id: z.string(), shard: z.string().nullable(), machine: machineSchema }))
  .describe("The runs that `merge` joined. A cell's `machine` is the id of one of their machines")

const runPlanSchema = z.object({
  format: z.literal(EVIDENCE_FORMAT),
  suite: z.string(),
  run_id: z.string(),
  created_at: z.string(),
  /** A filtered run or a rerun. It is never `latest`, and publishes nothing. */
  scratch: z.boolean(),
  wirebench: buildSchema,
  /** Of the wirebench that measured it. No earlier rules ever scored this run. */
  scoring_version: scoringVersionSchema,
  machine: machineSchema,
  /** The version of each thing that is measured or measured with, by name. Null where it cannot be known. */
  versions: z.record(z.string(), z.string().nullable()),
  /** All that decides a result. It leaves out origin, paths, shard, jobs and secrets. */
  config: z.record(z.string(), z.unknown()),
  config_sha256: z.string(),
  shard: z.string().nullable(),
  merged_from: mergedFromSchema.optional(),
  /** The ids of all cells, in the order in which they run. Shards and jobs divide blocks, and never split one. */
  blocks: z.array(z.array(z.string())),
  /** The suite's own part: all that grading needs, so that a run folder stands alone. */
  details: z.unknown(),
  /** Only where a secret was taken out of what a stack said of itself. */
  tokens_before_redaction: z.record(z.string(), z.object({ tokens: z.number(), approximate: z.boolean() })).optional(),
})

export type RunPlan<Details = unknown> = Omit<z.infer<typeof runPlanSchema>, 'details'> & { details: Details }

/** What a suite decides before its first cell. */
export type Draft<Details = unknown> = Pick<RunPlan<Details>, 'versions' | 'config' | 'blocks' | 'details'>

export interface RunFolder<Details = unknown> {
  dir: string
  plan: RunPlan<Details>
  planSha256: string
}

export function createRun(
  outputDir: string,
  draft: Draft,
  head: Pick<RunPlan, 'suite' | 'scratch' | 'shard'>,
  secrets: Secrets,
): RunFolder {
  const created_at = new Date().toISOString()
  const run_id = newRunId(head.suite, created_at, head.scratch)
  const { details } = JSON.parse(secrets.stringify(draft)) as Draft
  const counts = tokensBeforeRedaction(details, draft.details)
  const plan: RunPlan = {
    format: EVIDENCE_FORMAT,
    run_id,
    created_at,
    ...head,
    wirebench: describeBuild(),
    scoring_version: SCORING_VERSION,
    machine: describeMachine(),
    config_sha256: sha256(secrets.stringify(draft.config)),
    ...draft,
    ...(Object.keys(counts).length > 0 && { tokens_before_redaction: counts }),
  }
  const dir = join(outputDir, 'runs', run_id)
  writeAtomically(join(dir, 'plan.json'), secrets.stringify(plan, 1))
  return readRun(dir)
}

/** Ids sort by time, which is all that `latest` needs. */
export function newRunId(suite: string, time: string, scratch: boolean): string {
  return [time.replaceAll(/[-:.]/g, ''), suite, scratch ? 'scratch' : randomBytes(2).toString('hex')].join('-')
}

export function readRun(dir: string): RunFolder {
  const path = join(dir, 'plan.json')
  try {
    const text = readFileSync(path, 'utf8')
    const plan: unknown = JSON.parse(text)
    const { format } = z.object({ format: z.number() }).parse(plan)
    if (format > EVIDENCE_FORMAT) throw new Error(`it has format ${format}, from a newer wirebench. Upgrade to open it`)
    return { dir, plan: runPlanSchema.parse(plan), planSha256: sha256(text) }
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}.`,
    )
  }
}

/** The ids of a suite's runs in an output folder, oldest first. */
export function listRuns(outputDir: string, suite: string): string[] {
  const runs = join(outputDir, 'runs')
  const ids = existsSync(runs) ? readdirSync(runs).sort() : []
  return ids.filter((id) => id.includes(`-${suite}-`) && existsSync(join(runs, id, 'plan.json')))
}

export function latestRunId(outputDir: string, suite: string): string | undefined {
  return listRuns(outputDir, suite).findLast((id) => !id.endsWith('-scratch'))
}

/** `wanted` is a run id, or `latest`. */
export function findRun(outputDir: string, suite: string, wanted: string): RunFolder {
  const id = wanted === 'latest' ? latestRunId(outputDir, suite) : wanted
  if (!id)
    throw new UsageError(`${outputDir} holds no ${suite} run. Run "wirebench ${suite}" first, or name another folder.`)
  const ids = listRuns(outputDir, suite)
  if (!ids.includes(id)) throw unknownChoice(`The ${suite} run to open in ${outputDir}`, id, ['latest', ...ids])
  return readRun(join(outputDir, 'runs', id))
}

/** The blocks that this run measures: all of them, or its shard's share. */
export function ownBlocks<Block>(blocks: Block[], shard: string | null): Block[] {
  const [index = 1, count = 1] = shard?.split('/').map(Number) ?? []
  return blocks.filter((_, position) => position % count === index - 1)
}
