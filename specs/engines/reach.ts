import type { BrowserDefinition } from '../../setup/browsers/browser.ts'
import type { BrowserProbe } from '../../setup/browsers/probe.ts'
import { withBrowser } from '../../setup/browsers/use.ts'
import type { Settings } from '../../setup/config/load.ts'
import { withFixtureServer } from '../../setup/config/fixture-server.ts'
import { deadlineIn } from '../../setup/base/clock.ts'
import { REACH_FIX, watchVisit } from '../../setup/witnesses/reach.ts'

/** A remote browser with no route to the fixture site would fail every case, and the engine would get the blame. */
export async function skipIfUnreached(
  probe: BrowserProbe,
  definition: BrowserDefinition,
  settings: Settings,
): Promise<BrowserProbe> {
  if (!probe.remote) return probe
  const browser = await definition.install()
  return withFixtureServer(settings, async (server) => {
    const signal = deadlineIn(settings.probeTimeout)
    // Only the request matters. A browser that got here and then failed is measured, and fails its cases.
    const open = (url: string): Promise<unknown> =>
      withBrowser(browser, { signal }, async (running) => (await running.newPage()).goto(url))
    const { seen } = await watchVisit(open, server)
    const reason = `it did not reach ${server.origin}. ${REACH_FIX}`
    return seen.reaches_site ? probe : { ...probe, skipped: true, reason }
  })
}
