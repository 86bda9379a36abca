import type { BrowserDefinition } from '../../setup/browsers/browser.ts'
import type { BrowserProbe } from '../../setup/browsers/probe.ts'
import { withBrowser } from '../../setup/browsers/use.ts'
import type { Settings } from '../../setup/config/load.ts'
import { REACH_FIX } from '../../setup/stacks/reach.ts'
import { withFixtureServer } from '../../setup/config/fixture-server.ts'
import { deadlineIn } from '../../setup/base/clock.ts'

/** A remote browser with no route to the fixture site would fail every case, and the engine would get the blame. */
export async function skipIfUnreached(
  probe: BrowserProbe,
  definition: BrowserDefinition,
  settings: Settings,
): Promise<BrowserProbe> {
  if (!probe.remote) return probe
  const browser = await definition.install()
  return withFixtureServer(settings, async (server) => {
    const site = server.mount('reach')
    site.app.get('/', (c) => c.html('<!doctype html><title>wirebench</title>'))
    const signal = deadlineIn(settings.probeTimeout)
    // Only the request matters. A browser that got here and then failed is measured, and fails its cases.
    await withBrowser(browser, { signal }, async (running) =>
      (await running.newPage()).goto(`${site.origin}${site.base}/`),
    ).catch(() => {})
    const reason = `it did not reach ${server.origin}. ${REACH_FIX}`
    return site.events.length > 0 ? probe : { ...probe, skipped: true, reason }
  })
}
