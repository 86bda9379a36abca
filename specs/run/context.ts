/** What the tests and the publisher of a suite are told about the run in hand. It crosses processes, so it is plain data. */
export interface RunContext {
  suite: string
  outputDir: string
  runDir: string
  /** Grade what is stored, and measure nothing. */
  replay: boolean
  /** Names this start of wirebench in the evidence that it seals. */
  sitting: string
  /** Null for a scratch run, and for one that is only looked at. */
  publishTo: string | null
  tokenCache: 'write' | 'read'
  /** A token cache to use in place of the run's own. */
  tokenFile?: string
  /** The scoring version. Only `verify` asks for an earlier one. */
  scoring: number
  /** The suite's part of the plan with its secrets, if it has any. It is never written. */
  unredactedDetails?: unknown
}

/** What became of one cell. */
export interface CellOutcome {
  cell: string
  /** Unset if the run stopped first. */
  source?: 'measured' | 'stored' | 'missing' | 'damaged'
  /** The suite's scoring of the cell. Reporters read this, and never grade. */
  record?: unknown
  /** A few words for the progress line. */
  verdict?: string
  /** Why the run stopped before this cell. */
  stopped?: string
  /** Why it has no record, although its turn came. */
  error?: string
}

declare module 'vitest' {
  interface ProvidedContext {
    run: RunContext
    /** A viewer is attached, so every cell describes its evidence in annotations. */
    annotate: boolean
  }

  interface TaskMeta extends Partial<CellOutcome> {
    measured_ms?: number
  }
}
