import { corpusPage, LATE_HEADING, LATE_PAGE, PAGES } from '../../fixtures/sites/fidelity/corpus.ts'
import { ensureChromium } from '../../setup/process/chromium.ts'
import { drivenByPlaywright } from '../../setup/browsers/playwright.ts'
import { withBrowser } from '../../setup/browsers/use.ts'
import type { Settings } from '../../setup/config/load.ts'
import type { EvidenceFiles } from '../../setup/evidence/cell-folder.ts'
import { poll } from '../../setup/base/poll.ts'
import { withFixtureServer } from '../../setup/config/fixture-server.ts'
import { type ReadsFile, WAITED } from './evidence.ts'

const WAIT_MS = 30_000

/** Reads every page with no stack: its text in a plain Chromium, and its HTML as it is served. */
export async function measureReference(settings: Settings, signal: AbortSignal): Promise<EvidenceFiles> {
  const browser = await drivenByPlaywright({ kind: 'chromium', path: await ensureChromium(settings), args: [] })
  const reads: ReadsFile = []
  await withFixtureServer(settings, (server) =>
    withBrowser(browser, { signal }, async (running) => {
      const tab = await running.newPage()
      for (const id of PAGES) {
        const site = server.mount(id)
        corpusPage(id, settings.seed).serve(site)
        const html = await (await site.app.request(`${site.base}/`)).text()
        const read = async (page: string): Promise<void> => {
          reads.push({ page, mode: 'inner-text', text: await tab.text() }, { page, mode: 'html', text: html })
        }
        await tab.goto(`${site.origin}${site.base}/`)
        await read(id)
        if (id !== LATE_PAGE) continue
        const hasArrived = async (): Promise<true | undefined> => (await tab.text()).includes(LATE_HEADING) || undefined
        if (!(await poll(hasArrived, { signal, timeoutMs: WAIT_MS }))) throw new Error('The late page never rendered')
        await read(id + WAITED)
      }
    }),
  )
  return { 'reads.json': reads }
}
