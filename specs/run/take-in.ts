import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { addEntry, entryFor, entryIds, readEntries, type Stored } from '../../reporters/history/store.ts'
import { linkEvidence, withScratch } from '../../reporters/verify/scratch.ts'
import { messageOf, UsageError } from '../../setup/base/usage-error.ts'
import { listRuns, readRun } from '../../setup/evidence/run-folder.ts'
import { SCORING_VERSION } from '../../setup/evidence/scoring-version.ts'
import { SUITES } from '../suites.ts'
import { replaySuite } from './replay.ts'

export interface TakenIn {
  /** Runs with a new entry. One that earlier rules scored gets two entries, of which one is drawn. */
  added: number
  /** What could not be taken in, and why. */
  problems: string[]
}

/**
 * Adds to one folder's history all that other folders hold: their entries, their published files, and each stored run that
 * has no entry by today's rules. It writes nothing to those folders.
 */
export async function takeIn(folders: string[], outputDir: string): Promise<TakenIn> {
  for (const folder of folders) refuseEmpty(folder)
  const taken: TakenIn = { added: 0, problems: [] }
  const addedRuns = new Set<string>()
  const known = new Map<string, number>()
  const note = ({ entry: { harness } }: Stored): void => {
    known.set(harness.run_id, Math.max(harness.scoring_version, known.get(harness.run_id) ?? 0))
  }
  const add = async (what: string, make: () => Promise<Stored | undefined> | Stored): Promise<void> => {
    const made = await (async () => make())().catch((error: unknown) => {
      taken.problems.push(`${what} was not taken in: ${messageOf(error)}`)
    })
    if (!made) return
    note(made)
    if (addEntry(outputDir, made)) taken.added = addedRuns.add(made.entry.harness.run_id).size
  }

  for (const folder of folders) {
    const runs = SUITES.flatMap(({ id }) => listRuns(folder, id))
    const held = new Set(entryIds(outputDir))
    const isOfStoredRun = (id: string): boolean => runs.includes(id.replace(/-\w+$/, ''))
    readEntries(outputDir, [...held].filter(isOfStoredRun)).stored.forEach(note)
    const { stored, unread } = readEntries(
      folder,
      entryIds(folder).filter((id) => !held.has(id)),
    )
    taken.problems.push(...unread.map(({ id, reason }) => `The entry ${id} was not taken in: ${reason}.`))
    for (const own of stored) await add(own.id, () => own)
    for (const suite of SUITES.filter(({ file }) => existsSync(join(folder, file))))
      await add(join(folder, suite.file), () => entryFor(suite, folder))
    for (const id of runs.filter((run) => (known.get(run) ?? 0) < SCORING_VERSION))
      await add(join(folder, 'runs', id), () => regrade(folder, id))
  }
  return taken
}

/** The entry of a stored run by today's rules. A scratch run and a shard have none. */
export async function regrade(outputDir: string, runId: string): Promise<Stored | undefined> {
  const suite = SUITES.find(({ id }) => listRuns(outputDir, id).includes(runId))
  if (!suite) return undefined
  const { plan } = readRun(join(outputDir, 'runs', runId))
  if (plan.scratch || plan.shard) return undefined
  return withScratch(async (scratch) => {
    linkEvidence(outputDir, scratch)
    const stored = { outputDir: scratch, run: runId, publishTo: scratch, tokenCache: 'read' as const }
    const { published, invalid } = await replaySuite(suite, stored)
    if (published.length === 0) throw new UsageError(invalid.join(' '))
    return entryFor(suite, scratch)
  })
}

export function holdsResults(folder: string): boolean {
  const holdsRuns = SUITES.some(({ id, file }) => existsSync(join(folder, file)) || listRuns(folder, id).length > 0)
  return holdsRuns || entryIds(folder).length > 0
}

function refuseEmpty(folder: string): void {
  if (!existsSync(folder)) throw new UsageError(`${folder} does not exist. Name an output folder.`)
  if (!holdsResults(folder))
    throw new UsageError(`${folder} holds no results and no history. Run a suite first, or name another folder.`)
}
