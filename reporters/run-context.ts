import type { SuiteId } from '../setup/evidence/run-folder.ts'

/** What a suite's spec and the reporters are told about the run in hand. */
export interface RunContext {
  suite: SuiteId
  outputDir: string
  runDir: string
  /** Grade what is stored, and measure nothing. */
  replay: boolean
  /** Names this start of wirebench in the evidence that it seals. */
  sitting: string
  /** Null for a scratch run, and for one that is only looked at. */
  publishTo: string | null
  tokenCache: 'write' | 'read' | 'off'
  /** The scoring version. Only `verify` asks for an earlier one. */
  scoring: number
  /** A viewer is attached, so every cell describes its evidence in annotations. */
  annotate: boolean
}

declare module 'vitest' {
  interface ProvidedContext {
    run: RunContext
  }

  interface TaskMeta {
    /** The id of the cell that this test stands for. */
    cell?: string
    source?: 'measured' | 'stored' | 'missing' | 'damaged'
    /** The suite's scoring of the cell. Reporters read this, and never grade. */
    record?: unknown
    /** A few words for the progress line, such as the outcome. */
    verdict?: string
    /** Why the run stopped before this cell. */
    stopped?: string
  }
}
