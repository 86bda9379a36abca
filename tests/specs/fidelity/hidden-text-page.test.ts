import { expect } from 'vitest'
import { hiddenTextPage } from '../../../fixtures/sites/fidelity/hidden-text.ts'
import { selectBrowsers } from '../../../setup/config/browser-selection.ts'
import { withBrowser } from '../../../setup/browsers/use.ts'
import { withFixtureServer } from '../../../setup/config/fixture-server.ts'
import { test } from '../../support/workspace.ts'

test('a text is called invisible only if changing it changes no pixel', async ({ workspace, signal }) => {
  const settings = await workspace.settings()
  const browser = await selectBrowsers(settings, ['playwright'])[0].install()
  const { content, serve } = hiddenTextPage(1)
  const seen = []
  await withFixtureServer(settings, (server) =>
    withBrowser(browser, { signal }, async (running) => {
      serve(server.mount('page'))
      const page = await running.newPage({ viewport: { width: 900, height: 1000 } })
      await page.goto(`${server.origin}/page/`)
      let before = Buffer.from(await page.screenshot())
      for (const { technique, code } of [{ technique: 'plain', code: content.plain_code }, ...content.texts]) {
        const edit = `((html) => html.includes('${code}') && !!(document.body.innerHTML = html.replace('${code}', 'XX')))`
        expect(await page.evaluate(`${edit}(document.body.innerHTML)`)).toBe(true)
        const after = Buffer.from(await page.screenshot())
        if (!after.equals(before)) seen.push(technique)
        before = after
      }
    }),
  )
  expect(seen).toEqual(['plain', ...content.texts.filter(({ visible }) => visible).map(({ technique }) => technique)])
})
