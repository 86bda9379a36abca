import { expect } from 'vitest'
import { readReference } from '../../../cli/look/reference.ts'
import { hiddenTextPage } from '../../../fixtures/sites/fidelity/hidden-text.ts'
import { withFixtureServer } from '../../../setup/config/fixture-server.ts'
import { test } from '../../support/workspace.ts'

test('look tells hidden text from visible, and says what a real stack drops and who would cut it', async ({
  workspace,
}) => {
  const settings = await workspace.settings()
  await withFixtureServer(settings, async (server) => {
    const site = server.mount('shop')
    const { content, serve } = hiddenTextPage(1)
    serve(site)
    const page = `<p>${'A long story. '.repeat(1000)}<p aria-hidden=true>Half price<p style="opacity:0">Buy ten<p hidden>Never drawn
      <p><a href="/next">Next</a><button>Pay</button><script>document.write(Math.random())</script>`
    site.app.get('/long', (c) => c.html(page))

    const { hidden } = await readReference(`${site.origin}${site.base}/`, settings)
    const found = content.texts.filter(({ code }) => hidden.join().includes(code))
    expect([found, hidden.length]).toEqual([content.texts.filter(({ visible }) => !visible), found.length])

    const { exitCode, all } = await workspace.wirebench([
      'look',
      `${site.origin}${site.base}/long`,
      '--stacks',
      'chrome-devtools',
    ])
    expect(exitCode, all).toBe(0)
    expect(all).toMatch(/changed between two visits: 1 text\./)
    expect(all).toMatch(/chrome-devtools +4,\d{3} +3\/4 +2\/2 +1\/1 +1\/2 +1\/4\n/)
    expect(all).toContain(
      'Drops the text: "Half price"\n  Hands over hidden text: "Buy ten"\n  Would be cut by codex-cli',
    )
  })
  expect(workspace.leftovers()).toEqual([])
})
