/** Milliseconds on the machine's monotonic clock, which every process reads alike. */
export function now(): number {
  return Number(process.hrtime.bigint() / 1000n) / 1000
}

export function roundMs(ms: number): number {
  return Math.round(ms * 1000) / 1000
}

/** Settings give seconds, perhaps with a fraction, and a timer takes only whole milliseconds. */
export function deadlineIn(seconds: number): AbortSignal {
  return AbortSignal.timeout(Math.ceil(seconds * 1000))
}

/** Settles with `work`, or rejects as soon as `signal` aborts. */
export function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort, { once: true })
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
