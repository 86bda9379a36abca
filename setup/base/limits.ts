const MIB = 1024 * 1024

/** Far above real use: a 70,000-token page is about 0.3 MiB, and a full-page screenshot about 3 MiB. */
export const LIMITS = {
  /** One MCP message. */
  messageBytes: 32 * MIB,
  /** All MCP messages of one cell. */
  cellBytes: 128 * MIB,
  /** What is kept of a stack's stderr. The rest is only forwarded. */
  stderrBytes: MIB,
  /** A file that a user gives. */
  inputFileBytes: 8 * MIB,
  /** Lists and maps within each other, in a file that a user gives. */
  nesting: 64,
  /** What the aliases of a YAML file stand for, in all. */
  aliasedBytes: 32 * MIB,
  /** Runs of each task. */
  // Each run of a built-in task has its own site data, which is made while planning.
  planRuns: 1000,
  /** Cells in a plan. */
  planCells: 500_000,
}

/** Given to every stack and browser that lets us set it. */
export const VIEWPORT = { width: 1280, height: 720 }
