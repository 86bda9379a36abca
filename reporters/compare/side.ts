import type { Probe } from '../../setup/stacks/probe.ts'
import type { RunHeader } from '../run-header.ts'
import type { Trials } from '../statistics/rates.ts'

/** What `compare` needs of one published file. */
export interface Side {
  harness: RunHeader
  /** The run behind a part of the file that can be measured again by itself. */
  partRunId?: string
  harnessErrors?: number
  /** Any other reason why its measurement is not valid, beyond being incomplete. */
  problems?: string[]
  /** Said if this side has scoring version 1. */
  ifOldScoring?: string
  /** Those that were measured. */
  arms: ComparedArm[]
}

export interface ComparedArm {
  kind: 'stack' | 'browser'
  /** Its id, and then its agent and model if it has them. `--pair` replaces one of these. */
  names: string[]
  version: string | null
  versionSource?: Probe['version_source']
  /** How the stack is started, which its times depend on. */
  start?: Pick<Probe, 'launch' | 'transport'>
  /** What drove it, unless a model did. */
  dialect?: { id: string | null; sha256: string | null; learned?: boolean }
  /** The tokens of each tool's schema. */
  tools?: Map<string, number>
  /** A hash of each case as a model meets it, and as a script plays it. Null in a file that has none. */
  tasks?: Map<string, string | null>
  scripts?: Map<string, string | null>
  /** Its cases are tasks, and each cost has a value for each of them. */
  byTask?: boolean
  /** Measuring it again gives the same checks and counts, so a change in them is never chance. */
  steady: boolean
  /** What passes or fails: tasks, or checks. */
  cases: Map<string, Trials & { family?: string }>
  /** Cases that it ran, and lost through wirebench's own fault. */
  ungraded?: string[]
  /** What the leaderboard picks tasks by. One that guessing can pass has none, and is left out. */
  labels?: Map<string, { set: string; abilities: string[]; prompt_sha256: string }>
  costs: Cost[]
}

/** Something of which less is better. */
export interface Cost {
  name: string
  /** The threshold that applies to it. */
  kind: 'tokens' | 'calls' | 'time' | 'memory'
  /** Values are paired by key: a task, or an iteration. */
  values: Map<string, number>
  /** Each task's correct runs, of which its value is the median. */
  runs?: Map<string, number[]>
  families?: Map<string, string | undefined>
  /** `later`: scoring version 1 lacks it. `first`: it stands in for those, where a side has that version. */
  scoring?: 'first' | 'later'
  /** It is shown, and fails nothing. */
  ungated?: boolean
  /** Set if it never varies by chance, even in an arm that is not steady. */
  exact?: boolean
  /** The history shows it. */
  lead?: boolean
}

export type SideOf = (outputDir: string, file: string) => Side

export function isSameRun({ harness, partRunId }: Side, other: Side | undefined): boolean {
  return harness.run_id === other?.harness.run_id && partRunId === other.partRunId
}

/** Cases that were each tried once. One that was not measured is left out. */
export function checks(entries: [name: string, passed: boolean | null][]): ComparedArm['cases'] {
  return new Map(
    entries.flatMap(([name, passed]) => (passed === null ? [] : [[name, { passes: Number(passed), runs: 1 }]])),
  )
}

/** A cost with its values in the order in which they were measured. One that was not measured is left out. */
export function cost(name: string, kind: Cost['kind'], values: (number | null | undefined)[]): Cost {
  return {
    name,
    kind,
    values: new Map(values.flatMap((value, index) => (value == null ? [] : [[String(index), value]]))),
  }
}
