import { median, sum } from 'simple-statistics'
import { versionLabel } from '../../setup/stacks/version.ts'
import { startAlike } from '../cold-start.ts'
import type { ComparedArm, Cost } from '../compare/side.ts'
import type { Trials } from '../statistics/rates.ts'
import { type Entry, sideIn } from './entry.ts'
import type { Measure, Origin } from './schema.ts'
import type { Stored } from './store.ts'

/** One arm of one entry. */
export interface Reading {
  id: string
  entry: Entry
  arm: ComparedArm
  /** Null if the run was spread over several. */
  machine: string | null
}

/** A task or a check, as one reading had it. Two results may be set against each other only if their keys agree. */
export interface Result {
  name: string
  key: string
  reading: Reading
}

/** One version of an arm. A later run replaces the tasks that it graded again, and adds the others. */
export interface Release {
  version: string | null
  newest: Reading
  results: Map<string, Result>
}

/** An arm through its versions, oldest first. */
export interface Series {
  suite: string
  kind: ComparedArm['kind']
  name: string
  /** Its agent and model. */
  player: string[]
  releases: Release[]
}

/** `playwright@0.0.79` is a release of `playwright`, and `playwright@0.0.79+lightpanda` one of `playwright+lightpanda`. */
export function withoutVersion(id: string): string {
  return id.replace(/(?<=.)@.+?(?=(\+[^+\d][^+]*)?$)/, '')
}

/** Takes entries oldest first. */
export function seriesOf(stored: Stored[]): Series[] {
  const readings = stored.flatMap(({ id, entry }) =>
    sideIn(entry).arms.map((arm) => ({ id, entry, arm, machine: machineOf(entry) })),
  )
  const identity = ({ entry, arm }: Reading): Omit<Series, 'releases'> => ({
    suite: entry.suite,
    kind: arm.kind,
    name: withoutVersion(arm.names[0] ?? ''),
    player: arm.names.slice(1),
  })
  const series = Map.groupBy(readings, (reading) => JSON.stringify(identity(reading)))
  return [...series.values()].flatMap((own) => {
    // Nothing says that two runs with no version measured the same thing.
    const versions = Map.groupBy(own, ({ id, arm }) => arm.version ?? id)
    return own[0] ? { ...identity(own[0]), releases: inOrder([...versions.values()].flatMap(releaseOf)) } : []
  })
}

export function machineOf({ harness }: Pick<Entry, 'harness'>): string | null {
  const machines = (harness.merged_from ?? [harness]).map(({ machine: { id, cpu, cores } }) => `${id} ${cpu} ${cores}`)
  return new Set(machines).size === 1 ? (machines[0] ?? null) : null
}

export function originOf({ version, newest, results }: Release): Origin {
  const readings = [...new Set([...results.values()].map(({ reading }) => reading))]
  return {
    version,
    entries: readings.map(({ id }) => id).sort(),
    measured_at: newest.entry.harness.started_at,
    investigation: readings.some(({ entry }) => entry.failed_gates.length > 0),
    learned_dialect: newest.arm.dialect?.learned ?? false,
  }
}

/** Nothing for a task that has no graded run. */
export function trialsOf({ name, reading }: Result): (Trials & { family?: string }) | undefined {
  return reading.arm.cases.get(name)
}

/** As in a run's own report, tasks that guessing can pass count only if there are no others. */
export function countedIn({ results }: Release): Result[] {
  const all = [...results.values()]
  const unguessable = all.filter(({ name, reading }) => reading.arm.labels?.has(name))
  return unguessable.length > 0 ? unguessable : all
}

export function totalOf(results: Result[]): Trials {
  const graded = results.flatMap((result) => trialsOf(result) ?? [])
  return { passes: sum(graded.map(({ passes }) => passes)), runs: sum(graded.map(({ runs }) => runs)) }
}

export function leadCosts({ newest }: Release): Cost[] {
  return newest.arm.costs.filter(({ lead }) => lead)
}

export function measureOf({ name, kind, exact = false }: Cost): Measure {
  return { name, kind, exact }
}

export function areTimedAlike({ newest: first }: Release, { newest: second }: Release): boolean {
  const [one, other] = [first.arm.start, second.arm.start]
  return first.machine !== null && first.machine === second.machine && (!one || !other || startAlike(one, other))
}

function costIn({ arm }: Reading, name: string): Cost | undefined {
  return arm.costs.find((cost) => cost.name === name)
}

/** A task's own figure. A time counts only if it was taken on `machine`. */
export function valueOf({ name, reading }: Result, cost: Cost, machine: string | null): number | undefined {
  if (cost.kind === 'time' && (machine === null || reading.machine !== machine)) return undefined
  return costIn(reading, cost.name)?.values.get(name)
}

/** The median of the correct runs, as in a run's own report. A cost that is not by task comes from the newest reading. */
export function figureOf({ newest }: Release, results: Result[], cost: Cost, machine: string | null): number | null {
  const isUntimed = (result: Result): boolean =>
    Boolean(trialsOf(result)?.passes) && valueOf(result, cost, machine) === undefined
  // A time of only some tasks is of other work than the rest.
  if (cost.kind === 'time' && cost.runs && results.some(isUntimed)) return null
  const values = cost.runs
    ? results.flatMap((result) =>
        valueOf(result, cost, machine) === undefined
          ? []
          : (costIn(result.reading, cost.name)?.runs?.get(result.name) ?? []),
      )
    : [...(costIn(newest, cost.name)?.values.values() ?? [])]
  return values.length > 0 ? median(values) : null
}

function releaseOf(readings: Reading[]): Release[] {
  const newest = readings.at(-1)
  if (!newest) return []
  const results = new Map<string, Result>()
  for (const reading of readings.filter((own) => rulesOf(own) === rulesOf(newest)))
    for (const name of [...reading.arm.cases.keys(), ...(reading.arm.ungraded ?? [])])
      if (reading.arm.cases.has(name) || !results.has(name))
        results.set(name, { name, key: keyOf(reading, name), reading })
  const { version, versionSource } = newest.arm
  return [{ version: version && versionLabel({ version, version_source: versionSource }), newest, results }]
}

function rulesOf({ entry, arm }: Reading): string {
  return `${entry.harness.scoring_version} ${arm.dialect?.sha256}`
}

function keyOf({ entry: { harness }, arm }: Reading, name: string): string {
  const hash = (arm.steady ? arm.scripts : arm.tasks)?.get(name)
  // The first release hashed no task. The same build makes the same task from the same seed.
  const unhashed = (): string =>
    JSON.stringify([harness.wirebench, harness.run_config.seed, arm.labels?.get(name)?.prompt_sha256])
  // A playbook needs few turns and little time, but a model's results depend on how much of each it gets.
  const limits = arm.steady ? [] : [harness.run_config.max_turns, harness.run_config.task_timeout_seconds]
  return [harness.scoring_version, hash === null ? unhashed() : hash, ...limits].join(' ')
}

/** By number where every version has one, so that an old release can be measured late. Otherwise as first measured. */
function inOrder(releases: Release[]): Release[] {
  const numbered = releases.map((release) => {
    const [, number, early] = /^v?(\d+(?:\.\d+)+)(-)?/.exec(release.version ?? '') ?? []
    return { release, number: number ?? '', isFinal: !early }
  })
  if (numbered.some(({ number }) => !number)) return releases
  const { compare } = new Intl.Collator('en', { numeric: true })
  return numbered
    .sort((a, b) => compare(a.number, b.number) || Number(a.isFinal) - Number(b.isFinal))
    .map(({ release }) => release)
}
