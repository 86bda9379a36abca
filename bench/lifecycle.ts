import type { Browser, RunningBrowser } from '../setup/browsers/browser.ts'
import { closeQuietly } from '../setup/browsers/use.ts'
import { withScope } from '../setup/process/scope.ts'
import type { Timer } from './comparison.ts'
import { shareBrowser } from './shared-browser.ts'
import type { Rig } from './rig.ts'
import type { Stopwatch } from './stopwatch.ts'
import { Visit } from './visit.ts'

/** Each iteration starts a new process with a new profile, and ends it. */
export async function processTimer(id: string, rig: Rig): Promise<Timer> {
  const browser = await rig.browser(id)
  return {
    // The library runs in our process, where its first use is slower than any later one.
    needsWarmUp: true,
    iterate: (watch) =>
      withScope(async (scope) => {
        const visit = new Visit(rig)
        const { running, page } = await watch.time('browser_launch', async () => {
          const running = await browser.launch(scope, { headful: rig.plan.headful })
          return { running, page: await running.newPage({ onEvent: visit.onEvent }) }
        })
        await visit.run(page, watch)
        await watch.time('browser_close', () => running.close())
        watch.sum('full_cycle', ['browser_launch', 'navigation', 'screenshot', 'browser_close'])
      }),
  }
}

/** Each iteration opens a new context in a browser that runs throughout. */
export async function contextTimer(id: string, rig: Rig): Promise<Timer> {
  const browser = await rig.browser(id)
  const { running, close } = await shareBrowser(browser, rig)
  return {
    // A remote engine has served others before, so a local one gets to serve a page too.
    needsWarmUp: true,
    iterate: async (watch) => contextCycle(browser, await running, watch, rig),
    close,
  }
}

async function contextCycle(
  { hasEvents }: Browser,
  running: RunningBrowser,
  watch: Stopwatch,
  rig: Rig,
): Promise<void> {
  const visit = new Visit(rig)
  const page = await watch.time('context_creation', () => running.newPage({ onEvent: visit.onEvent }))
  await visit.run(page, watch).catch(async (error: unknown) => {
    await closeQuietly(page)
    throw error
  })
  await watch.time('context_close', () => page.close())
  watch.sum('full_cycle', ['context_creation', 'navigation', 'screenshot', 'context_close'])
  if (hasEvents) return

  // With no events to listen to, `load` takes a navigation of its own, in a context that is just as new.
  const second = await watch.untimed('load', () => running.newPage())
  try {
    await visit.navigate(second, watch, 'load', 'load')
    await visit.check(second, watch, 'load')
  } finally {
    await closeQuietly(second)
  }
}
