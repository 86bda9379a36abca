import type { Provenance } from '../provenance.ts'
import type { RunHeader } from '../run-header.ts'
import type { Overview } from './overview.ts'
import type { Panel } from './panels.ts'
import type { Finding, Gate, Score, ScorecardLine } from './schema.ts'

/** What one suite's published file adds to the report. */
export interface Section {
  title: string
  /** The question that the suite answers. */
  about: string
  /** The runs that the file was made from. They are checked for completeness and for their versions. */
  runs: RunHeader[]
  /** One line for each harness error. */
  harnessErrors: string[]
  /** One line for each arm that the user configured or named, and that did not run. */
  skipped: string[]
  /** Gates that only this suite has. */
  gates?: Omit<Gate, 'suite'>[]
  /** Published files that belong with the suite's own, by path within the output folder. */
  attachments?: string[]
  /** What the report opens with. */
  overviews?: Overview[]
  findings: Finding[]
  /** What each `measure` of its scores stands for, in order. */
  lines: ScorecardLine[]
  scorecards: (Partial<Provenance> & { stack: string; version: string | null; scores: Score[] })[]
  blocks: Panel[]
}

/**
 * It parses the suite's file with the suite's schema,
 * and depends on nothing but that and the file's attachments.
 */
export type MakeSection = (json: unknown, outputDir: string) => Section
