const MIB = 1024 * 1024

/** Far above real use: a 70,000-token page is about 0.3 MiB, and a full-page screenshot about 3 MiB. */
export const LIMITS = {
  messageBytes: 32 * MIB,
  cellBytes: 128 * MIB,
  /** What a stack writes to stderr beyond this is forwarded and not kept. */
  stderrBytes: MIB,
  inputFileBytes: 8 * MIB,
}

/** Given to every stack and browser that lets us set it. */
export const VIEWPORT = { width: 1280, height: 720 }
