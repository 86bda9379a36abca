import { untilAborted } from '../base/clock.ts'
import { type Scope, withScope } from '../process/scope.ts'
import type { Browser, LaunchOptions, RunningBrowser } from './browser.ts'

const CLOSE_TIMEOUT_MS = 5000

/** Lends `work` a running browser in a scope of its own, and ends both when it is done or `signal` aborts. */
export function withBrowser<Value>(
  browser: Browser,
  { signal, ...options }: LaunchOptions & { signal: AbortSignal },
  work: (running: RunningBrowser, scope: Scope) => Promise<Value>,
): Promise<Value> {
  return withScope(async (scope) => {
    const running = await untilAborted(browser.launch(scope, options), signal)
    try {
      return await untilAborted(work(running, scope), signal)
    } finally {
      await closeQuietly(running)
    }
  })
}

/** For clean-up, where the work's own result or error is what matters. */
export async function closeQuietly(open: { close(): Promise<void> }): Promise<void> {
  await untilAborted(open.close(), AbortSignal.timeout(CLOSE_TIMEOUT_MS)).catch(() => {})
}
