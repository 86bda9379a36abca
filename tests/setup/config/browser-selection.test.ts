import { expect } from 'vitest'
import { probeBrowser } from '../../../setup/browsers/probe.ts'
import { selectBrowsers } from '../../../setup/config/browser-selection.ts'
import { test } from '../../support/workspace.ts'

const cloud = { id: 'cloud', url: 'wss://browser.test/?token=cloud-token-1234' }

test("the default is the suite's own and whatever the user set up", async ({ workspace }) => {
  workspace.config({ browsers: [cloud] })
  const settings = await workspace.settings({ MOLI_BIN: '/opt/moli' })
  expect(selectBrowsers(settings, ['puppeteer', 'owl']).map(({ id, configured }) => [id, Boolean(configured)])).toEqual(
    [
      ['puppeteer', false],
      ['owl', false],
      ['moli', true],
      ['cloud', true],
    ],
  )
  expect(settings.secrets.redact(cloud.url)).not.toContain('cloud-token-1234')
})

test('a browser that is named must run, and one that comes with "all" need not', async ({ workspace }) => {
  const browsers = selectBrowsers(await workspace.settings({ WIREBENCH_BROWSERS: 'firefox,all' }), [])
  expect(browsers.filter(({ configured }) => configured).map(({ id }) => id)).toEqual(['firefox'])
  expect(browsers.filter(({ id }) => id === 'firefox' || id === 'obscura')).toHaveLength(2)
})

test.for([
  [{ WIREBENCH_BROWSERS: 'safari' }, [], /"safari", which is unknown. Choose from: playwright, /],
  [{}, [{ ...cloud, id: 'firefox' }], /"firefox" is taken/],
  [{}, [{ id: 'mine', extends: 'owl', args: [] }], /"mine": extends names "owl"/],
  [{}, [{ id: 'mine', command: 'engine', args: ['serve'] }], /\{port\}/],
  [{ OBSCURA_BIN: './absent' }, [], /OBSCURA_BIN is "\.\/absent", which is not a program/],
])('bad input is refused: %j %j', async ([env, browsers, message], { workspace }) => {
  workspace.config({ browsers })
  const probe = async () => {
    const settings = await workspace.settings(env)
    for (const definition of selectBrowsers(settings, [])) await probeBrowser(definition, settings)
  }
  await expect(probe()).rejects.toMatchObject({ name: 'UsageError', message: expect.stringMatching(message) })
})

test.for([
  ['ends', 'console.error("no licence"); process.exit(4)', {}, /ended with code 4 before it served CDP: no licence/],
  ['never serves', 'setInterval(() => {}, 1000)', { WIREBENCH_PROBE_TIMEOUT: '0.3' }, /no page within 0.3 s/],
])('a program that %s is skipped with the reason', async ([, script, env, reason], { workspace }) => {
  workspace.config({ browsers: [{ id: 'mine', command: process.execPath, args: ['-e', script, '{port}'] }] })
  const settings = await workspace.settings(env)
  const probe = await probeBrowser(selectBrowsers(settings, [])[0], settings)
  expect(probe).toMatchObject({ skipped: true, configured: true, reason: expect.stringMatching(reason) })
})
