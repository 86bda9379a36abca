import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { messageOf, UsageError } from '../../setup/base/usage-error.ts'
import { auditCell } from '../../setup/evidence/cell-folder.ts'
import { type Build, describeBuild } from '../../setup/evidence/environment.ts'
import { listRuns, readRun, type RunPlan } from '../../setup/evidence/run-folder.ts'
import { SCORING_VERSION, scoringVersionSchema } from '../../setup/evidence/scoring-version.ts'
import { investigationNotes } from '../investigation.ts'
import { reportFiles } from '../report/files.ts'
import type { PublishedSuite } from '../publisher.ts'
import { corrections, fileDifferences } from './file-differences.ts'
import { linkEvidence } from './scratch.ts'

/**
 * Grades a stored run of an output folder and publishes it there. Gives the paths that it wrote, and the cells whose last
 * attempt matched its seal.
 */
export type Replay<Suite> = (
  suite: Suite,
  outputDir: string,
  run: string,
  scoring: number,
) => Promise<{ published: string[]; intact: Set<string> }>

export interface Verification {
  runs: { id: string; attempts: number; wirebench: Build; ofOtherBuild: boolean }[]
  /** This copy of wirebench. */
  own: Build
  /** Evidence that is missing, or that no longer matches its seal. */
  damage: string[]
  /** The same, in an attempt that a later one has replaced. No published number comes from it. */
  replaced: string[]
  notes: string[]
  files: { path: string; differences: string[] }[]
  /** Files that another version of wirebench drew, and this one draws otherwise. */
  unchecked: string[]
  /** Empty unless some run was published by earlier rules. Then, for each file, what today's rules give otherwise. */
  corrections: { path: string; values: string[] }[]
}

/** Their wording and layout may change with any release. */
const DRAWN = ['index.html', 'summary.md', 'report-data.json']

const READINESS = 'publish-readiness.json'

const namesRun = z.object({ harness: z.object({ run_id: z.string(), scoring_version: scoringVersionSchema }) })

/** A run to grade again, and the rules by which it was published. */
interface Source<Suite> {
  suite: Suite
  id: string
  scoring: number
}

/** Derives every published file again, in folders below `scratch` that share only the evidence with the real one. */
export async function verify<Suite extends PublishedSuite>(
  suites: Suite[],
  outputDir: string,
  scratch: string,
  replay: Replay<Suite>,
): Promise<Verification> {
  const present = suites.filter(({ file }) => existsSync(join(outputDir, file)))
  if (present.length === 0)
    throw new UsageError(`${outputDir} holds no results. Run a suite first, or name another folder.`)
  const found: Verification = {
    runs: [],
    own: describeBuild(),
    damage: [],
    replaced: [],
    files: [],
    unchecked: [],
    corrections: [],
    notes: await investigationNotes(suites, outputDir),
  }
  const again = linkEvidence(outputDir, join(scratch, 'again'))
  const sources: Source<Suite>[] = []
  let underived = false
  for (const suite of present) {
    const { file } = suite
    try {
      const text = readFileSync(join(outputDir, file), 'utf8')
      const written = new Set<string>()
      let mayLackFields = false
      for (const { run_id: id, scoring_version } of runsNamedIn(text)) {
        if (!listRuns(outputDir, suite.id).includes(id)) throw new Error(`its evidence, runs/${id}, is not here`)
        const { plan } = readRun(join(outputDir, 'runs', id))
        // A file cannot choose kinder rules than those of the wirebench that measured it.
        const scoring = Math.max(scoring_version, plan.scoring_version)
        if (scoring > SCORING_VERSION)
          throw new Error(`it has scoring version ${scoring}, from a newer wirebench. Upgrade to verify it`)
        sources.push({ suite, id, scoring })
        const [replayed] = await Promise.allSettled([replay(suite, again, id, scoring)])
        const intact = replayed.status === 'fulfilled' ? replayed.value.intact : new Set<string>()
        const { ofOtherBuild } = audit(join(outputDir, 'runs', id), plan, intact, found)
        mayLackFields ||= ofOtherBuild
        found.damage.push(...citedAndMissing(text, outputDir, id))
        if (replayed.status === 'rejected') throw replayed.reason
        for (const path of replayed.value.published) written.add(path)
      }
      if (!written.has(file)) throw new Error('a replay of its run published nothing')
      for (const path of written)
        found.files.push({
          path,
          differences: fileDifferences(join(outputDir, path), readFileSync(join(again, path)), { mayLackFields }),
        })
    } catch (error) {
      underived = true
      found.files.push({ path: file, differences: [`It cannot be derived: ${messageOf(error)}`] })
    }
  }
  // The report is of all suites, so it cannot be derived if one of them could not.
  if (underived) return found

  const suiteFiles = found.files.map(({ path }) => path).filter((path) => path.endsWith('.json'))
  // A true file of an earlier version lacks fields that a replay adds, and the report was drawn without them.
  const report = await reportFiles(
    suites,
    found.files.every(({ differences }) => differences.length === 0) ? outputDir : again,
  )
  const ofOtherBuild = found.runs.every((run) => run.ofOtherBuild)
  for (const [path, derived] of Object.entries(report)) {
    const differences = fileDifferences(join(outputDir, path), Buffer.from(derived), { mayLackFields: ofOtherBuild })
    if (ofOtherBuild && differences.length > 0 && DRAWN.includes(path)) found.unchecked.push(path)
    else found.files.push({ path, differences })
  }

  if (sources.every(({ scoring }) => scoring === SCORING_VERSION)) return found
  const today = linkEvidence(outputDir, join(scratch, 'today'))
  for (const { suite, id } of sources) await replay(suite, today, id, SCORING_VERSION)
  const reportToday = await reportFiles(suites, today)
  const bytes = (folder: string, drawn: Record<string, string>, path: string): Buffer =>
    drawn[path] === undefined ? readFileSync(join(folder, path)) : Buffer.from(drawn[path])
  found.corrections = [...suiteFiles, READINESS].map((path) => ({
    path,
    values: corrections(join(outputDir, path), {
      earlier: bytes(again, report, path),
      now: bytes(today, reportToday, path),
    }),
  }))
  return found
}

/** Oldest first. A part of a file may have a `harness` of its own, as when `--concurrency` ran by itself. */
function runsNamedIn(text: string): z.infer<typeof namesRun>['harness'][] {
  const json: unknown = JSON.parse(text)
  if (!namesRun.safeParse(json).success) throw new Error('it names no run in harness.run_id')
  const named = [json, ...Object.values(json ?? {})].flatMap((part) => namesRun.safeParse(part).data?.harness ?? [])
  return [...new Map(named.map((run) => [run.run_id, run])).values()].sort((a, b) => (a.run_id < b.run_id ? -1 : 1))
}

/** A cell with no folder is no damage in itself, since a run may be one shard, or unfinished. */
function citedAndMissing(text: string, outputDir: string, runId: string): string[] {
  return [...new Set(text.match(/runs\/[\w-]+\/cells\/[\w.@-]+\/\d+/g))]
    .filter((path) => path.startsWith(`runs/${runId}/`) && !existsSync(join(outputDir, path)))
    .map((path) => `${path} is missing`)
}

function audit(runDir: string, plan: RunPlan, intact: Set<string>, found: Verification): Verification['runs'][number] {
  const cells = plan.blocks
    .flat()
    .map((cell) => ({ ...auditCell(runDir, cell, intact.has(cell)), lastIsIntact: intact.has(cell) }))
  const run = {
    id: plan.run_id,
    attempts: cells.reduce((sum, cell) => sum + cell.attempts, 0),
    wirebench: plan.wirebench,
    ofOtherBuild: !isDeepStrictEqual(plan.wirebench, found.own),
  }
  found.runs.push(run)
  for (const { damage, lastIsIntact } of cells) (lastIsIntact ? found.replaced : found.damage).push(...damage)
  return run
}
