import { existsSync, globSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { sha256 } from '../../setup/base/hash.ts'
import { writingTo } from '../../setup/base/unwritable.ts'
import { writeAtomically } from '../../setup/evidence/atomic-write.ts'
import { describeProblem } from '../published.ts'
import type { PublishedSuite } from '../publisher.ts'
import { failedGates, readinessOf } from '../report/readiness.ts'
import type { Readiness } from '../report/schema.ts'
import { readSuiteFiles } from '../report/suite-files.ts'
import { count } from '../terminal.ts'
import { type Entry, entryOf, entrySchema } from './entry.ts'

export const HISTORY = 'history'

/** An entry is named after its content. So it is never replaced, and two writers never want one name for two things. */
export interface Stored {
  id: string
  entry: Entry
  text: string
}

export interface LeftOut {
  id: string
  reason: string
}

export function pathOf(id: string): string {
  return `${HISTORY}/${id}.json`
}

/** The entry for a suite's published file. It writes nothing. */
export async function entryFor(suite: PublishedSuite, outputDir: string, readiness?: Readiness): Promise<Stored> {
  const side = (await suite.publisher()).sideOf(outputDir, suite.file)
  const gates = failedGates(readiness ?? readinessOf(await readSuiteFiles([suite], outputDir)), suite.id)
  const failed = gates.map(({ id }) => id)
  return storedOf(entryOf(suite.id, side, failed))
}

export function storedOf(entry: Entry): Stored {
  return { id: `${entry.harness.run_id}-${digestOf(entry)}`, entry, text: `${JSON.stringify(entry)}\n` }
}

/** Says whether the entry was new. */
export function addEntry(outputDir: string, { id, text }: Pick<Stored, 'id' | 'text'>): boolean {
  const path = join(outputDir, pathOf(id))
  if (existsSync(path)) return false
  writingTo(outputDir, () => writeAtomically(path, text))
  return true
}

/** Oldest first, as an id starts with its run's time. */
export function entryIds(outputDir: string): string[] {
  return globSync('*.json', { cwd: join(outputDir, HISTORY) })
    .map((name) => basename(name, '.json'))
    .sort()
}

/** One entry that cannot be read does not cost the others their place. */
export function readEntries(outputDir: string, ids = entryIds(outputDir)): { stored: Stored[]; unread: LeftOut[] } {
  const stored: Stored[] = []
  const unread: LeftOut[] = []
  for (const id of ids) {
    try {
      stored.push(readEntry(join(outputDir, pathOf(id))))
    } catch (error) {
      unread.push({ id, reason: describeProblem(error) })
    }
  }
  return { stored, unread }
}

export function readEntry(path: string): Stored {
  const text = readFileSync(path, 'utf8')
  const json = z.looseObject({ schema_version: z.number() }).parse(JSON.parse(text))
  if (json.schema_version > 1) throw new Error(`it has schema_version ${json.schema_version}, from a newer wirebench`)
  const entry = entrySchema.parse(json)
  // Of the file as it is, which a later release may have written with more fields.
  const id = `${entry.harness.run_id}-${digestOf(json)}`
  if (id !== basename(path, '.json')) throw new Error('its name or its content has changed since it was written')
  return { id, entry, text }
}

/** A resume or a replay gives a run a further entry. One speaks for it: the most complete, by the latest rules. */
export function bestOfEachRun(stored: Stored[]): Stored[] {
  const runs = Map.groupBy(stored, ({ entry }) => `${entry.harness.run_id} ${entry.part_run_id}`)
  const merit = ({ entry: a }: Stored, { entry: b }: Stored): number =>
    b.harness.recorded_cells - a.harness.recorded_cells ||
    b.harness.scoring_version - a.harness.scoring_version ||
    a.harness_errors - b.harness_errors ||
    b.generated_at.localeCompare(a.generated_at)
  const began = ({ entry }: Stored): string => `${entry.harness.started_at} ${entry.part_run_id}`
  return [...runs.values()]
    .flatMap((own) => own.toSorted(merit)[0] ?? [])
    .sort((a, b) => (began(a) < began(b) ? -1 : 1))
}

/** Why no figure may be drawn from it, or null. */
export function whyUnusable({ harness, problems, arms }: Entry): string | null {
  if (harness.shard) return `it is only the shard ${harness.shard}`
  if (arms.length === 0) return 'it measured nothing'
  if (!harness.complete) return `it has ${count(harness.recorded_cells)} of ${count(harness.planned_cells)} cells`
  return problems[0] ? `it ${problems[0]}` : null
}

function digestOf(entry: object): string {
  return sha256(JSON.stringify({ ...entry, generated_at: undefined })).slice(0, 12)
}
