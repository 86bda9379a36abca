const MIB = 1024 * 1024

/** Far above real use: a 70,000-token page is about 0.3 MiB, and a full-page screenshot about 3 MiB. */
export const LIMITS = {
  messageBytes: 32 * MIB,
  cellBytes: 128 * MIB,
  /** What a stack writes to stderr beyond this is forwarded and not kept. */
  stderrBytes: MIB,
  inputFileBytes: 8 * MIB,
  /** Lists and maps within each other, in a file that a user gives. */
  nesting: 64,
  /** What the aliases of a YAML file stand for, in all. */
  aliasedBytes: 32 * MIB,
  /** Each run of a built-in task has its own site data, which is made while planning. */
  planRuns: 1000,
  planCells: 500_000,
}

/** Given to every stack and browser that lets us set it. */
export const VIEWPORT = { width: 1280, height: 720 }
