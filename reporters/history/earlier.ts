import { existsSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { sum } from 'simple-statistics'
import { UsageError } from '../../setup/base/usage-error.ts'
import { likeForLike } from '../compare/like-for-like.ts'
import { type ComparedArm, isSameRun, type Side } from '../compare/side.ts'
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

interface Head {
  dir: string
  sides: Map<string, Side>
}

type Base = Stored & { side: Side }

/**
 * A base for `compare` that is not an output folder: an entry's file, a run's folder, or else the id of an entry or a run,
 * or a `stack@version`, in HEAD's history.
 */
export async function earlierBase(name: string, head: Head, regrade: Regrade | undefined): Promise<Earlier> {
  const run = await findRun(name, head.dir, regrade)
  const found = run ? [{ ...run, side: sideIn(run.entry) }] : findRelease(name, head)
  const notes = found.flatMap(({ id, entry }) =>
    entry.failed_gates.length > 0 ? `BASE: ${id} is an investigation (${entry.failed_gates.join(', ')}).` : [],
  )
  const sides = found.map(({ entry, side }): [string, Side] => {
    const other = head.sides.get(entry.suite)
    const isTimed = !other || (machineOf(entry) !== null && machineOf(entry) === machineOf(other))
    if (!isTimed) notes.push(`Times are not compared in ${entry.suite}, as BASE ran on another machine.`)
    const arms = side.arms.map((arm) => ({ ...arm, costs: arm.costs.filter(({ kind }) => isTimed || kind !== 'time') }))
    return [entry.suite, { ...side, arms }]
  })
  return { sides: new Map(sides), notes }
}

async function findRun(name: string, headDir: string, regrade?: Regrade): Promise<Stored | undefined> {
  if (existsSync(name) && statSync(name).isFile()) {
    try {
      return readEntry(name)
    } catch (error) {
      throw new UsageError(
        `${name} is not an entry: ${plain(describeProblem(error))}. Name an output folder, or a file in its history folder.`,
      )
    }
  }
  const [outputDir, id] = existsSync(name) ? [resolve(name, '..', '..'), basename(resolve(name))] : [headDir, name]
  const ids = entryIds(outputDir).filter((own) => own === id || own.replace(/-\w+$/, '') === id)
  return bestOfEachRun(readEntries(outputDir, ids).stored).at(-1) ?? regrade?.(outputDir, id)
}

/**
 * For each suite, the run of a release that shares most with HEAD. Of several it is the earliest, since builds often keep
 * their last release's number, and the base must not follow them.
 */
function findRelease(name: string, head: Head): Base[] {
  const usable = bestOfEachRun(readEntries(head.dir).stored).filter(({ entry }) => whyUnusable(entry) === null)
  const holding = usable.filter(({ entry }) => entry.arms.some((arm) => releaseOf(arm) === name))
  if (holding.length === 0) {
    const known = [...new Set(usable.flatMap(({ entry }) => entry.arms.flatMap((arm) => releaseOf(arm) ?? [])))]
    const hint = known.length > 0 ? ` ${join(head.dir, 'history')} has ${plain(known.slice(-8).join(', '))}.` : ''
    throw new UsageError(`${name} does not exist. Name an output folder, an earlier run, an entry or a release.${hint}`)
  }
  const candidates = holding.flatMap((own) => {
    const [side, other] = [sideIn(own.entry), head.sides.get(own.entry.suite)]
    const id = idInHead(name, other)
    const arms = side.arms
      .filter((arm) => releaseOf(arm) === name && !(isSameRun(side, other) && arm.names[0] === id))
      .map((arm) => ({ ...arm, names: arm.names.with(0, id) }))
    const shared = sum(arms.map((arm) => casesShared(own.entry.suite, arm, other)))
    return arms.length > 0 ? { ...own, side: { ...side, arms }, shared } : []
  })
  if (candidates.length === 0)
    throw new UsageError(`Only HEAD itself measured ${name}, so there is nothing to compare. Name an earlier release.`)
  candidates.sort((a, b) => b.shared - a.shared || a.entry.harness_errors - b.entry.harness_errors)
  return [...Map.groupBy(candidates, ({ entry }) => entry.suite).values()].flatMap((own) => own.slice(0, 1))
}

function releaseOf({ names: [id = ''], version }: Pick<ComparedArm, 'names' | 'version'>): string | null {
  return version && `${withoutVersion(id)}@${version}`
}

function casesShared(suite: string, base: ComparedArm, other: Side | undefined): number {
  const head = other?.arms.find(({ kind, names }) => kind === base.kind && isDeepStrictEqual(names, base.names))
  if (!head) return 0
  const narrowed = likeForLike({ suite, base, head }, { sameSeed: true, oldScoring: false })
  return [...narrowed.base.cases.keys()].filter((name) => head.cases.has(name)).length
}

/** HEAD may know the stack by its plain id, or with a version of its own. */
function idInHead(release: string, head: Side | undefined): string {
  const stack = release.replace(/(?<=.)@.+/, '')
  const ids = head?.arms.map(({ names: [id = ''] }) => id).filter((id) => withoutVersion(id) === stack) ?? []
  return ids.includes(stack) ? stack : (ids.findLast((id) => id !== release) ?? ids[0] ?? stack)
}
