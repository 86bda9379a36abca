import { existsSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { UsageError } from '../../setup/base/usage-error.ts'
import type { Side } from '../compare/side.ts'
import { describeProblem } from '../published.ts'
import { plain } from '../terminal.ts'
import { sideIn } from './entry.ts'
import { machineOf, withoutVersion } from './releases.ts'
import { bestOfEachRun, entryIds, readEntries, readEntry, type Stored, whyUnusable } from './store.ts'

/** Grades a stored run that has no entry. Undefined if the folder has no such run. */
export type Regrade = (outputDir: string, runId: string) => Promise<Stored | undefined>

export interface Earlier {
  sides: Map<string, Side>
  notes: string[]
}

/**
 * A base for `compare` that is not an output folder: an entry's file, a run's folder, or else the id of an entry or a run,
 * or a `stack@version`, in HEAD's history.
 */
export async function earlierBase(
  name: string,
  head: { dir: string; sides: Map<string, Side> },
  regrade: Regrade | undefined,
): Promise<Earlier> {
  const found = await find(name, head.dir, regrade)
  const notes = found.flatMap(({ id, entry }) =>
    entry.failed_gates.length > 0 ? `BASE: ${id} is an investigation (${entry.failed_gates.join(', ')}).` : [],
  )
  const sides = found.map(({ entry, release }): [string, Side] => {
    const other = head.sides.get(entry.suite)
    const side = sideIn(entry)
    const isTimed = !other || (machineOf(entry) !== null && machineOf(entry) === machineOf(other))
    if (!isTimed) notes.push(`Times are not compared in ${entry.suite}, as BASE ran on another machine.`)
    const arms = side.arms
      .filter(({ names: [id = ''], version }) => !release || `${withoutVersion(id)}@${version}` === name)
      .map((arm) => ({
        ...arm,
        names: release ? arm.names.with(0, idInHead(name, other)) : arm.names,
        costs: arm.costs.filter(({ kind }) => isTimed || kind !== 'time'),
      }))
    return [entry.suite, { ...side, arms }]
  })
  return { sides: new Map(sides), notes }
}

async function find(name: string, headDir: string, regrade?: Regrade): Promise<(Stored & { release?: boolean })[]> {
  if (existsSync(name) && statSync(name).isFile()) {
    try {
      return [readEntry(name)]
    } catch (error) {
      throw new UsageError(
        `${name} is not an entry: ${plain(describeProblem(error))}. Name an output folder, or a file in its history folder.`,
      )
    }
  }
  const [outputDir, id] = existsSync(name) ? [resolve(name, '..', '..'), basename(resolve(name))] : [headDir, name]
  const ids = entryIds(outputDir).filter((own) => own === id || own.replace(/-\w+$/, '') === id)
  const run = bestOfEachRun(readEntries(outputDir, ids).stored).at(-1) ?? (await regrade?.(outputDir, id))
  if (run) return [run]

  const usable = bestOfEachRun(readEntries(outputDir).stored).filter(({ entry }) => whyUnusable(entry) === null)
  const releasesIn = ({ entry }: Stored): string[] =>
    entry.arms.flatMap(({ names: [stack = ''], version }) => (version ? `${withoutVersion(stack)}@${version}` : []))
  const bySuite = new Map(usable.filter((own) => releasesIn(own).includes(name)).map((own) => [own.entry.suite, own]))
  if (bySuite.size > 0) return [...bySuite.values()].map((own) => ({ ...own, release: true }))

  const known = [...new Set(usable.flatMap(releasesIn))].slice(-8)
  const hint = known.length > 0 ? ` ${join(outputDir, 'history')} has ${plain(known.join(', '))}.` : ''
  throw new UsageError(`${name} does not exist. Name an output folder, an earlier run, an entry or a release.${hint}`)
}

/** HEAD may know the stack by its plain id, or with a version of its own. */
function idInHead(release: string, head: Side | undefined): string {
  const stack = withoutVersion(release)
  const ids = head?.arms.map(({ names: [id = ''] }) => id).filter((id) => withoutVersion(id) === stack) ?? []
  return ids.includes(stack) ? stack : (ids.findLast((id) => id !== release) ?? ids[0] ?? stack)
}
