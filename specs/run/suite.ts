import type { z } from 'zod'
import type { PublishedSuite } from '../../reporters/publisher.ts'
import type { Settings } from '../../setup/config/load.ts'
import type { Setting } from '../../setup/config/setting.ts'
import type { SettingKey } from '../../setup/config/settings/table.ts'
import type { EvidenceFiles, StoredCell } from '../../setup/evidence/cell-folder.ts'
import type { Draft, RunFolder } from '../../setup/evidence/run-folder.ts'
import type { CountTokens } from '../../setup/evidence/tokens.ts'

/** One kind of measurement. Every command loads this object, so its parts are imported only when they are needed. */
export interface Suite<
  Plan = unknown,
  Cell extends PlannedCell = PlannedCell,
  Result = unknown,
> extends PublishedSuite {
  /** One line for the command's help. */
  about: string
  /** The Vitest file that asserts on its cells, from the root and with no extension. It ends in `.spec` or `.bench`. */
  tests: string
  /** Settings that only this suite has. */
  settings?: Record<string, Setting>
  /** The shared settings with a flag that it reads. Its command takes these, its own and those of any run. */
  reads: SettingKey[]
  needs?: Need[]
  /** Whether a run with these settings replaces only a part of its published file. */
  keepsFile?(settings: Settings): boolean
  planner(): Promise<Planner<Plan>>
  measurer(): Promise<{ open(job: MeasuringJob<Plan>): Measurer<Cell, Result> }>
  scorer(): Promise<{ scorer: Scorer<Plan, Cell, Result> }>
}

/** Flags that are refused where other settings leave them nothing to do. */
export interface Need {
  of: SettingKey[]
  isMet(settings: Settings): boolean | Promise<boolean>
  /** Completes "--flag does nothing …". */
  otherwise: string
}

export interface PlannedCell {
  /** As in the plan's `blocks`. */
  id: string
  /** The name of its test. */
  title: string
  /** The name of its block's tests together. */
  heading?: string
  /** With several jobs, blocks that name the same thing here take turns. */
  occupies?: string
}

export interface Planned<Plan = unknown> extends Draft<Plan> {
  /** Lines for the user, before the first cell: the size of the plan, and what was left out. */
  announcement: string[]
}

/** Checks the settings, installs and probes what they name, and lays out the cells. It runs before any clock starts. */
export type PlanSuite<Plan = unknown> = (settings: Settings) => Promise<Planned<Plan>>

export interface Planner<Plan = unknown> {
  plan: PlanSuite<Plan>
  /** Fetches what the suite needs, and starts nothing. */
  install?(settings: Settings): Promise<void>
  /** Lines for the user about a run that is being resumed. */
  onResume?(run: RunFolder, settings: Settings): string[]
}

export interface MeasuringJob<Plan> {
  /** With its secrets, which the stored plan lacks. */
  plan: Plan
  run: RunFolder
  settings: Settings
}

/** Opened for the first cell that must be measured, and so never in a replay. */
export interface Measurer<Cell, Result> {
  /** Gives the cell's evidence. `signal` aborts on Ctrl-C, and what is then returned or thrown is dropped. */
  measure(cell: Cell, signal: AbortSignal): Promise<EvidenceFiles>
  /** Sees each fresh attempt, and says whether to measure the cell once more. Every attempt is kept. */
  again?(cell: Cell, result: Result, evidence: StoredCell): boolean
  /** Asked before each attempt. A reason leaves this cell and the rest for `--resume`. */
  whyStop?(): string | undefined
  close?(): Promise<void>
}

export interface ScoringJob<Plan, Cell> {
  plan: Plan
  cell: Cell
  countTokens: CountTokens
  /** The scoring version. */
  scoring: number
  /** The evidence of another cell of the same block. */
  evidenceOf: (id: string) => StoredCell | undefined
}

/** Pure: the same plan and evidence always give the same result. */
export interface Scorer<Plan, Cell, Result> {
  planSchema: z.ZodType<Plan>
  resultSchema: z.ZodType<Result>
  cells(plan: Plan): Cell[]
  /** It takes the plan and the counter from the job alone, since it is also run to find what redaction would move. */
  score(evidence: StoredCell, job: ScoringJob<Plan, Cell>): Result | Promise<Result>
  /** Whether the assertions of its spec hold. It chooses the mark on the command's progress line. */
  passes(result: Result, plan: Plan): boolean
  /** A few words for the progress line. */
  verdict(result: Result): string | undefined
  /** Whether `--resume` is to measure the cell again, as the attempt says nothing of its arm. */
  isVoid?(result: Result): boolean
}
