import type { Browser, RunningBrowser } from '../setup/browsers/browser.ts'
import { closeQuietly } from '../setup/browsers/use.ts'
import { Scope } from '../setup/process/scope.ts'
import type { Rig } from './rig.ts'

export interface SharedBrowser {
  scope: Scope
  /** Already settled. If the browser did not start, whoever asks it for a context fails with that error. */
  running: Promise<RunningBrowser>
  close(): Promise<void>
}

/** Starts, off the clock, the browser in which contexts are timed. */
export async function shareBrowser(browser: Browser, rig: Rig): Promise<SharedBrowser> {
  const scope = new Scope()
  const running = rig.stopwatch().untimed('set-up', () => browser.launch(scope, { headful: rig.plan.headful }))
  await running.catch(() => {})
  return {
    scope,
    running,
    async close() {
      await running.then(closeQuietly, () => {})
      await scope.close()
    },
  }
}
