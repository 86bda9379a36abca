import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { listed, UsageError } from '../../setup/base/usage-error.ts'
import { writeAtomically } from '../../setup/evidence/atomic-write.ts'
import { cellDir, lastAttempt } from '../../setup/evidence/cell-folder.ts'
import { differences, showValue } from '../../setup/evidence/differences.ts'
import type { Suite } from './suite.ts'
import { findRun, latestRunId, newRunId, type RunFolder, type RunPlan } from '../../setup/evidence/run-folder.ts'

export interface Merge {
  runs: [Source, ...Source[]]
  /** The run that holds each cell's evidence. */
  holders: Map<string, Source>
  missing: string[]
}

interface Source extends RunFolder {
  outputDir: string
}

/** The suites of which these folders hold shards or, if there are none, those that every folder holds a run of. */
export function suitesToMerge(suites: Suite[], folders: string[]): Suite[] {
  const latest = ({ id }: Suite): RunPlan[] =>
    folders.flatMap((folder) => (latestRunId(folder, id) ? findRun(folder, id, 'latest').plan : []))
  const sharded = suites.filter((suite) => latest(suite).some(({ shard, merged_from }) => shard ?? merged_from))
  const found = sharded.length > 0 ? sharded : suites.filter((suite) => latest(suite).length === folders.length)
  if (found.length > 0) return found
  throw new UsageError(
    `No suite has a run in each of ${folders.join(', ')}. Name the output folders of runs made with --shard.`,
  )
}

/** Checks that a suite's latest runs in some output folders are parts of one measurement. It writes nothing. */
export function planMerge(suite: string, first: string, ...others: string[]): Merge {
  const open = (outputDir: string): Source => ({ ...findRun(outputDir, suite, 'latest'), outputDir })
  const runs: Merge['runs'] = [open(first), ...others.map(open)]
  for (const run of runs) refuseIfDifferent(runs[0], run)

  const cells = runs[0].plan.blocks
    .flat()
    .map((id) => ({ id, held: runs.filter(({ dir }) => lastAttempt(dir, id) > 0) }))
  const doubled = cells.filter(({ held }) => held.length > 1)
  if (doubled.length > 0) {
    const lines = doubled.map(({ id, held }) => `${id} in ${held.map(({ outputDir }) => outputDir).join(' and ')}`)
    throw new UsageError(
      `These cells are doubled, and choosing between two results would bias the run:\n${listed(lines)}\nName each shard once.`,
    )
  }
  return {
    runs,
    holders: new Map(cells.flatMap(({ id, held }) => held.map((run) => [id, run]))),
    missing: cells.filter(({ held }) => held.length === 0).map(({ id }) => id),
  }
}

/** Copies the evidence into a new run, and gives its id. The plan comes last, as a folder without one is no run. */
export function writeMerge({ runs, holders }: Merge, outputDir: string): string {
  const run_id = newRunId(runs[0].plan.suite, new Date().toISOString(), false)
  const dir = join(outputDir, 'runs', run_id)
  const plan: RunPlan = {
    ...runs[0].plan,
    run_id,
    created_at: runs.map((run) => run.plan.created_at).reduce((first, time) => (time < first ? time : first)),
    shard: null,
    merged_from: runs.flatMap(
      ({ plan: { merged_from, run_id, shard, machine } }) => merged_from ?? { run_id, shard, machine },
    ),
  }
  try {
    mkdirSync(dir, { recursive: true })
    for (const [cell, run] of holders) cpSync(cellDir(run.dir, cell), cellDir(dir, cell), { recursive: true })
    for (const cache of runs.map((run) => join(run.dir, 'token-cache')).filter(existsSync))
      appendFileSync(join(dir, 'token-cache'), readFileSync(cache))
    writeAtomically(join(dir, 'plan.json'), JSON.stringify(plan, null, 1))
  } catch (error) {
    rmSync(dir, { recursive: true, force: true })
    throw error
  }
  return run_id
}

export function describeMerge({ runs, holders, missing }: Merge): string {
  const lines = runs.map((run) => {
    const { shard, machine } = run.plan
    const cells = [...holders.values()].filter((holder) => holder === run).length
    return `${run.outputDir}: ${shard ? `shard ${shard}` : 'no shard'}, machine ${machine.id}, cells: ${cells}`
  })
  return [...lines, ...(missing.length > 0 ? ['These cells are missing:', listed(missing)] : [])].join('\n')
}

function refuseIfDifferent(first: Source, other: Source): void {
  const identity = ({ plan }: Source): object => ({ ...plan.config, wirebench: plan.wirebench })
  const inConfig = differences(identity(first), identity(other))
  const found = inConfig.length > 0 ? inConfig : differences(first.plan.blocks, other.plan.blocks, 'blocks')
  if (found.length === 0) return
  const lines = found.map(({ path, before, after }) => `${path}: ${showValue(before)} against ${showValue(after)}`)
  const isLearned = found.some(({ path, after }) => path.endsWith('dialect') && String(after).startsWith('learned-'))
  throw new UsageError(
    `${first.outputDir} and ${other.outputDir} cannot be merged, because their configs differ:\n${listed(lines)}\n` +
      (isLearned ? `Each learned another dialect. Give the second "--dialects-from ${first.outputDir}". ` : '') +
      'Run every shard with the same settings and versions. To set two runs side by side, use "wirebench compare".',
  )
}
