import type { z } from 'zod'
import type { SettingKey } from '../setup/config/settings/table.ts'
import type { RunFolder } from '../setup/evidence/run-folder.ts'
import type { SideOf } from './compare/side.ts'
import type { MakeSection } from './report/section.ts'

/** What became of one planned cell. */
export interface CellReport {
  id: string
  /** From the test's meta. Unset if it was not run, or ended with no verdict. */
  record: unknown
  /** Why a test that ran has no record: a fault of the harness. */
  error: string | null
}

export interface PublishInput {
  run: RunFolder
  /** In the plan's order. */
  cells: CellReport[]
  /** Holds the files that were published before. */
  outputDir: string
  /** The scoring version. */
  scoring: number
}

export interface Publication {
  /** By path within the output folder. Anything but text and bytes is written as JSON. */
  files: Record<string, string | Uint8Array | object>
  /** The result, for the terminal. */
  text: string
  /**
   * The suite's own reasons why the measurement is not valid, such as an arm that the user asked for and that was skipped.
   * Missing cells and harness faults are added for it.
   */
  invalid: string[]
  /** Cells that failed, which is data unless `--strict` is given. */
  failures: number
  /** Failures that the user asked to gate on. */
  gateFailures?: string[]
}

export type Publish = (input: PublishInput) => Publication | Promise<Publication>

/** All that is made of a suite's records. `reporters/<suite>/publisher.ts` exports these. */
export interface Publisher {
  publish: Publish
  /** Of its published file. */
  schema: z.ZodType
  section: MakeSection
  sideOf: SideOf
}

/** What the reporters know of a suite. Whoever calls them hands them the list. */
export interface PublishedSuite {
  /** Also its command and its Vitest project. */
  id: string
  /** Its JSON file in the output folder. */
  file: string
  /** Without this setting `all` leaves the suite out, and so a report never says that it is missing. */
  onlyWith?: SettingKey
  publisher(): Promise<Publisher>
  /** For `wirebench export`. `exportRun` gives the lines for the terminal. */
  exporter?(): Promise<{ exportRun(suite: PublishedSuite, outputDir: string): Promise<string> }>
}
