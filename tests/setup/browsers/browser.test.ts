// Every kind of browser keeps the one interface.
import { chmodSync } from 'node:fs'
import sharp from 'sharp'
import { afterAll, expect } from 'vitest'
import { startFixtureServer } from '../../../fixtures/server.ts'
import { ensureChromium, findOnPath, QUIET_FLAGS } from '../../../setup/process/chromium.ts'
import { selectBrowsers } from '../../../setup/config/browser-selection.ts'
import { withBrowser } from '../../../setup/browsers/use.ts'
import { withScope } from '../../../setup/process/scope.ts'
import { USERS_CHROMIUM } from '../../support/quick-chromium.ts'
import { test } from '../../support/workspace.ts'
import { startOwlStandIn } from './owl-stand-in.ts'

const server = await startFixtureServer()
afterAll(() => server.close())
const PAGE = `<!doctype html><body style="margin:0;height:900px"><p style="margin:0">Static</p>
<script>console.error('noted'); document.querySelector('p').append(' and scripted')</script><script>throw new Error('thrown')</script>
<script src="/site/broken"></script>`
const site = server.mount('site')
site.app.get('/', (c) => c.html(PAGE))
site.app.get('/broken', (c) => c.redirect('/site/broken'))
site.app.get('/gone', (c) => c.html('<p>Gone</p>', 410))
const url = `${server.origin}/site/`
const signal = new AbortController().signal

async function install(workspace, id, env = {}) {
  const [definition] = selectBrowsers(await workspace.settings({ WIREBENCH_BROWSERS: id, ...env }), [])
  return definition.install()
}

/** Gives what it saw, and checks what every browser must do. */
function exercise(browser) {
  return withBrowser(browser, { signal }, async (running, scope) => {
    const events = []
    const page = await running.newPage({
      viewport: { width: 800, height: 600 },
      onEvent: (event) => events.push(event),
    })
    const other = await running.newPage()
    await page.goto(url)
    expect(await page.text()).toContain('Static and scripted')
    const later = 'new Promise((done) => setTimeout(done, 60, { success: false, width: innerWidth }))'
    expect(await page.evaluate(later)).toEqual({ success: false, width: 800 })
    await expect(page.evaluate('Promise.reject(new Error("refused"))')).rejects.toThrow('refused')
    expect(await sharp(await page.screenshot({ fullPage: true })).metadata()).toMatchObject({
      format: 'png',
      height: 900,
    })

    await page.evaluate('localStorage.setItem("mine", "1")')
    const { status } = await other.goto(`${url}gone`)
    expect(await other.evaluate('localStorage.getItem("mine")')).toBeNull()
    expect(await running.version()).toMatch(/^\d+\.\d+/)
    if (browser.hasEvents) {
      expect(status).toBe(410)
      expect(events).toEqual(
        expect.arrayContaining([
          { type: 'load' },
          { type: 'console', level: 'error', text: 'noted' },
          { type: 'exception', text: expect.stringContaining('thrown') },
          expect.objectContaining({ type: 'request_failed', url: `${url}broken` }),
        ]),
      )
    }
    return scope.pids().length
  })
}

test.for([
  ['playwright', 'node'],
  ['puppeteer', 'node'],
  ['headless-shell', 'chromium-headless-shell'],
  ['firefox', 'firefox-esr'],
])('%s runs inside its scope', async ([id, command], { workspace, skip }) => {
  skip(!findOnPath(command), `${command} is not installed`)
  expect(await exercise(await install(workspace, id, USERS_CHROMIUM))).toBeGreaterThan(2)
})

test('an engine is started with the arguments of its documentation, and ends on close', async ({ workspace }) => {
  // Chromium stands in for the engine, behind a script that takes the command line of an old Lightpanda.
  const chromium = await ensureChromium(await workspace.settings())
  const script = `#!/bin/sh
[ "$1" = serve ] || exit 1
echo "$LIGHTPANDA_DISABLE_TELEMETRY $*" > '${workspace.path('called')}'
exec '${chromium}' --headless --no-sandbox ${QUIET_FLAGS.join(' ')} --user-data-dir="$HOME" --remote-debugging-port="$5"`
  chmodSync(workspace.write('engine', script), 0o755)
  const browser = await install(workspace, 'lightpanda', { LIGHTPANDA_BIN: './engine' })

  await withScope(async (scope) => {
    const running = await browser.launch(scope)
    const page = await running.newPage()
    await page.goto(url)
    expect(await page.text()).toContain('Static and scripted')
    await page.close()
    await running.close()
    await expect.poll(() => scope.pids(), { timeout: 30_000 }).toEqual([])
  })
  expect(workspace.read('called')).toMatch(/^true serve --host 127\.0\.0\.1 --port \d+\n$/)
})

test('a CDP endpoint is remote, and outlives its client', async ({ workspace }) => {
  await withScope(async (scope) => {
    const endpoint = await (await install(workspace, 'puppeteer')).serveCdp(scope)
    const settings = await workspace.settings()
    settings.config.browsers = [
      { id: 'by-socket', url: endpoint.url },
      { id: 'by-http', url: `http://${new URL(endpoint.url).host}`, client: 'playwright' },
    ]
    for (const definition of selectBrowsers(settings, [])) {
      const browser = await definition.install()
      expect(browser.executable).toBeNull()
      expect(await exercise(browser)).toBe(0)
    }
  })
})

test("a browser that extends another gets the config's flags", async ({ workspace }) => {
  workspace.config({ browsers: [{ id: 'renamed', extends: 'playwright', args: ['--user-agent=own-agent'] }] })
  const agent = await withBrowser(await install(workspace, 'renamed'), { signal }, async (running) =>
    (await running.newPage()).evaluate('navigator.userAgent'),
  )
  expect(agent).toBe('own-agent')
})

test("Owl's client drives a stand-in, and leaves no context open", async ({ workspace }) => {
  const standIn = await startOwlStandIn(await workspace.settings())
  try {
    expect(await exercise(await install(workspace, 'owl', standIn.env))).toBe(0)
    expect(standIn.openContexts()).toBe(0)
  } finally {
    await standIn.close()
  }
})
