import type { SuiteResult } from './publish.ts'
import type { StoredRun } from './begin.ts'

/** What the `wirebench` command asks of Vitest beyond the settings. Plain `vitest` asks nothing. */
export interface Invocation {
  /** Grade this stored run, whatever the settings say. No setting or config file is read. */
  stored?: StoredRun
  /** Takes each suite's result, and with it the job of printing it and of setting the exit code. */
  onResult?(result: SuiteResult): void
}
