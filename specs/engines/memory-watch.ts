import { mebibytes } from '../../reporters/terminal.ts'

/** A machine that swaps, or kills a process for its memory, would have its own distress scored as the browser's. */
const USABLE_SHARE = 0.9
const EVERY_MS = 100

/**
 * Lends `work` a signal that aborts, with the reason, when nearly all the memory that is available now has gone. It is
 * watched and not foretold, since a forecast would need the sampler to run while the matrix is timed.
 */
export async function withMemoryWatch<Value>(work: (full: AbortSignal) => Promise<Value>): Promise<Value> {
  const full = new AbortController()
  const available = process.availableMemory()
  const timer = setInterval(() => {
    if (process.availableMemory() >= available * (1 - USABLE_SHARE)) return
    full.abort(new Error(`it does not fit in the ${mebibytes(available)} of memory that is available`))
  }, EVERY_MS)
  try {
    return await work(full.signal)
  } finally {
    clearInterval(timer)
  }
}
