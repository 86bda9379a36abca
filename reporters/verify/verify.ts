import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { messageOf, UsageError } from '../../setup/config/usage-error.ts'
import { auditCell } from '../../setup/evidence/cell-folder.ts'
import { type Build, describeBuild } from '../../setup/evidence/environment.ts'
import { listRuns, readRun, type SuiteId } from '../../setup/evidence/run-folder.ts'
import { investigationNotes } from '../investigation.ts'
import { reportFiles } from '../report/files.ts'
import { SUITE_FILES } from '../report/suite-files.ts'
import { fileDifferences } from './file-differences.ts'

/** Grades a stored run of an output folder and publishes it there. Gives the paths that it wrote. */
export type Replay = (suite: SuiteId, outputDir: string, run: string) => Promise<string[]>

export interface Verification {
  runs: { id: string; attempts: number; wirebench: Build; ofOtherBuild: boolean }[]
  /** This copy of wirebench. */
  own: Build
  /** Evidence that is missing, or that no longer matches its seal. */
  damage: string[]
  notes: string[]
  files: { path: string; differences: string[] }[]
  /** Files that another version of wirebench drew, and this one draws otherwise. */
  unchecked: string[]
}

/** Their wording and layout may change with any release. */
const DRAWN = ['index.html', 'summary.md', 'report-data.json']

const namesRun = z.object({ harness: z.object({ run_id: z.string() }) })

/** Derives every published file again, in a temporary folder that shares only the evidence with the real one. */
export async function verify(outputDir: string, replay: Replay): Promise<Verification> {
  const present = SUITE_FILES.filter(({ file }) => existsSync(join(outputDir, file)))
  if (present.length === 0)
    throw new UsageError(`${outputDir} holds no results. Run a suite first, or name another folder.`)

  const found: Verification = {
    runs: [],
    own: describeBuild(),
    damage: [],
    files: [],
    unchecked: [],
    notes: await investigationNotes(outputDir),
  }
  const scratch = mkdtempSync(join(tmpdir(), 'wirebench-verify-'))
  const remove = (): void => rmSync(scratch, { recursive: true, force: true })
  process.on('exit', remove)
  symlinkSync(join(outputDir, 'runs'), join(scratch, 'runs'), 'junction')

  const written = new Set<string>()
  for (const { suite, file } of present) {
    try {
      const text = readFileSync(join(outputDir, file), 'utf8')
      for (const id of runsNamedIn(text)) {
        if (!listRuns(outputDir, suite).includes(id)) throw new Error(`its evidence, runs/${id}, is not here`)
        audit(join(outputDir, 'runs', id), found)
        found.damage.push(...citedAndMissing(text, outputDir, id))
        for (const path of await replay(suite, scratch, id)) written.add(path)
      }
      if (!written.has(file)) throw new Error('a replay of its run published nothing')
    } catch (error) {
      written.delete(file)
      found.files.push({ path: file, differences: [`It cannot be derived: ${messageOf(error)}`] })
    }
  }

  // The report is of all suites, so it cannot be derived if one of them could not.
  const report = found.files.length === 0 ? await reportFiles(scratch) : {}
  const ofOtherBuild = found.runs.every((run) => run.ofOtherBuild)
  for (const path of new Set([...written, ...Object.keys(report)])) {
    const derived = report[path] === undefined ? readFileSync(join(scratch, path)) : Buffer.from(report[path])
    const differences = fileDifferences(join(outputDir, path), derived, { mayLackFields: ofOtherBuild })
    if (ofOtherBuild && differences.length > 0 && DRAWN.includes(path)) found.unchecked.push(path)
    else found.files.push({ path, differences })
  }
  return found
}

/** Oldest first. A part of a file may have a `harness` of its own, as when `--concurrency` ran by itself. */
function runsNamedIn(text: string): string[] {
  const json: unknown = JSON.parse(text)
  if (!namesRun.safeParse(json).success) throw new Error('it names no run in harness.run_id')
  const parts = [json, ...Object.values(json ?? {})]
  return [...new Set(parts.flatMap((part) => namesRun.safeParse(part).data?.harness.run_id ?? []))].sort()
}

/** A cell with no folder is no damage in itself, since a run may be one shard, or unfinished. */
function citedAndMissing(text: string, outputDir: string, runId: string): string[] {
  return [...new Set(text.match(/runs\/[\w-]+\/cells\/[\w.@-]+\/\d+/g))]
    .filter((path) => path.startsWith(`runs/${runId}/`) && !existsSync(join(outputDir, path)))
    .map((path) => `${path} is missing`)
}

function audit(runDir: string, found: Verification): void {
  const { plan } = readRun(runDir)
  const cells = plan.blocks.flat().map((cell) => auditCell(runDir, cell))
  const attempts = cells.reduce((sum, cell) => sum + cell.attempts, 0)
  found.runs.push({
    id: plan.run_id,
    attempts,
    wirebench: plan.wirebench,
    ofOtherBuild: !isDeepStrictEqual(plan.wirebench, found.own),
  })
  found.damage.push(...cells.flatMap(({ damage }) => damage))
}
