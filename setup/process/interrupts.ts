import { setImmediate, setTimeout as sleep } from 'node:timers/promises'

export const INTERRUPTED = 130
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const

/** npm and our own launcher pass on a Ctrl-C that the terminal has already delivered. */
const ECHO_MS = 1500

const unfinished = new Map<Promise<unknown>, AbortController>()
let leaving = false

/**
 * Replaces the handlers of Node and Vitest, which exit with nothing published or torn down. The first Ctrl-C asks `stop`
 * for a clean end. If that returns false, the process exits as soon as `beforeExit` lets it. A second one exits at once.
 */
export function onInterrupt(stop: () => boolean = () => false): () => void {
  let echo: NodeJS.Timeout | undefined
  let impatient = false
  const handle = (): void => {
    if (impatient) process.exit(INTERRUPTED)
    if (echo) return
    echo = setTimeout(() => {
      impatient = true
      console.error('Still cleaning up. Ctrl-C again exits at once.')
    }, ECHO_MS).unref()
    if (!stop()) void leave()
  }
  for (const signal of STOP_SIGNALS) process.removeAllListeners(signal).on(signal, handle)
  return () => {
    clearTimeout(echo)
    for (const signal of STOP_SIGNALS) process.off(signal, handle)
  }
}

/**
 * Runs work whose clean-up an interrupted process must wait for. `signal` tells it to hurry. Its caller then never
 * resumes, so nothing takes the interruption for a fault of the work.
 */
export async function beforeExit<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
  if (leaving) return never()
  const hurry = new AbortController()
  const running = work(hurry.signal)
  unfinished.set(running, hurry)
  await Promise.allSettled([running])
  unfinished.delete(running)
  return leaving ? never() : running
}

/** A Ctrl-C that came while the process was blocked, as by writing files, is heard only in the next turn of the event loop. */
export async function hearInterrupts(): Promise<void> {
  await sleep(1)
  await setImmediate()
}

async function leave(): Promise<void> {
  leaving = true
  for (const hurry of unfinished.values()) hurry.abort(new Error('interrupted'))
  await Promise.allSettled(unfinished.keys())
  process.exit(INTERRUPTED)
}

function never(): Promise<never> {
  return new Promise(() => {})
}
