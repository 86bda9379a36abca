import { pathToFileURL } from 'node:url'
import type { RunFolder, SuiteId } from '../setup/evidence/run-folder.ts'
import { ownModule } from '../setup/process/own-files.ts'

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
  /** The suite's own reasons why the measurement is not valid. Missing cells and harness faults are added for it. */
  invalid: string[]
  /** Cells that failed, which is data unless `--strict` is given. */
  failures: number
  /** Failures that the user asked to gate on. */
  gateFailures?: string[]
}

export type Publish = (input: PublishInput) => Publication | Promise<Publication>

/** A suite publishes through `reporters/<suite>/publish.ts`. */
export async function publisherOf(suite: SuiteId): Promise<Publish> {
  const module = (await import(pathToFileURL(ownModule(`reporters/${suite}/publish`)).href)) as { publish: Publish }
  return module.publish
}
