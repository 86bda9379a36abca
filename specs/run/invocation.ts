import type { SuiteResult } from '../../reporters/publisher.ts'

/** What the `wirebench` command asks of Vitest beyond the settings. Plain `vitest` asks nothing. */
export interface Invocation {
  /** Grade this stored run, whatever the settings say. No setting or config file is read. */
  stored?: {
    outputDir: string
    /** A run id, or `latest`. */
    run: string
    publishTo: string | null
    tokenCache: 'write' | 'read' | 'off'
    /** The scoring version, if not the latest. */
    scoring?: number
  }
  /** Takes each suite's result, and with it the job of printing it and of setting the exit code. */
  onResult?(result: SuiteResult): void
}
