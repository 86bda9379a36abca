import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { expect } from 'vitest'
import { enginesSchema } from '../../reporters/engines/schema.ts'
import { selectBrowsers } from '../../setup/config/browser-selection.ts'
import { Scope } from '../../setup/process/scope.ts'
import { QUICK_CHROMIUM as CHROMIUM } from '../support/quick-chromium.ts'
import { test } from '../support/workspace.ts'

const resultsIn = (workspace, folder = 'output') =>
  enginesSchema.parse(workspace.json(`${folder}/engines.json`)).results
const failedOn = (results, id) => results.filter(({ browser, passed }) => browser === id && passed === false)

/** Cripples a browser that is sent through it: no script runs, tables and a whole page go, and text is misread. */
async function startManglingProxy(onTestFinished) {
  const relay = async (request, response) => {
    if (!request.url.startsWith('http://127.0.0.1:')) return response.writeHead(403).end()
    const answer = await fetch(request.url)
    const page = (await buffer(answer.body ?? [])).toString()
    const mangled = request.url.includes('static-html')
      ? '<title>Nothing</title>'
      : page.replaceAll(/<(script|table)\b.*?<\/\1>/gs, '')
    response.writeHead(answer.status, { 'content-type': 'text/html; charset=utf-8' }).end(mangled)
  }
  const proxy = createServer(
    (request, response) => void relay(request, response).catch(() => response.destroy()),
  ).listen(0, '127.0.0.1')
  onTestFinished(() => proxy.close().closeAllConnections())
  await once(proxy, 'listening')
  return [`--proxy-server=127.0.0.1:${proxy.address().port}`, '--proxy-bypass-list=<-loopback>']
}

// Much of their time is spent waiting for pages that never finish, so the tests run side by side.
test.concurrent('Chromium passes every case, each kind of load is told apart, and a capture loads again', async ({
  workspace,
  onTestFinished,
}) => {
  // PSS shares Chromium's code out among all that run it. With one more always there, another test's barely moves it.
  const scope = new Scope()
  onTestFinished(() => scope.close())
  await (await selectBrowsers(await workspace.settings(), [CHROMIUM])[0].install()).serveCdp(scope)

  const env = {
    WIREBENCH_BROWSERS: CHROMIUM,
    WIREBENCH_BASELINE_BROWSER: CHROMIUM,
    WIREBENCH_STEP_IDLE: '0',
    WIREBENCH_PAGE_TIMEOUT: '5',
    WIREBENCH_STRICT: '1',
  }
  const { exitCode, all } = await workspace.suite(
    'engines',
    { ...env, WIREBENCH_CAPTURE: '1', WIREBENCH_GROUPS: 'session,matrix,clients,episodes,crawl,sites' },
    { report: true },
  )
  expect(exitCode, all).toBe(0)
  const results = resultsIn(workspace)
  const passed = Object.entries(
    Object.groupBy(
      results.filter((result) => result.passed),
      ({ group }) => group,
    ),
  ).map(([group, own]) => [group, own.length])
  expect(Object.fromEntries(passed)).toEqual({
    session: 11,
    matrix: 2,
    clients: 12,
    episodes: 2,
    crawl: 2,
    sites: 3,
  })
  expect(results.flatMap(({ site }) => site?.load ?? [])).toEqual([
    'fine',
    'fine',
    'fine',
    'timeout',
    'network_error',
    'http_error',
    'bot_wall',
    'empty',
  ])
  expect(results.find((result) => result.case === 'browse').timeline.marks.map(({ name }) => name)).toEqual([
    'run 1: read the shop',
    'run 1: open a category',
    'run 1: open a book',
  ])
  const [pages, processes] = results.filter(({ group }) => group === 'crawl')
  expect(processes.usage.peak_memory_bytes).toBeGreaterThan(pages.usage.peak_memory_bytes)
  expect(workspace.read('output/summary.md')).toContain(`32 of 32 on ${CHROMIUM}`)
  expect(await workspace.verify()).toMatchObject({ verified: true })

  const { evidence } = results.at(-1)
  expect(workspace.read(`output/${evidence}/failure-7.html.txt`)).toContain('Verify you are human')
  const again = await workspace.suite('engines', {
    ...env,
    WIREBENCH_GROUPS: 'sites',
    WIREBENCH_SITES_FILE: `output/${evidence}/sites.txt`,
    OUTPUT_DIR: 'again',
  })
  expect(again.exitCode, again.all).toBe(0)
  expect(resultsIn(workspace, 'again').map((result) => result.passed)).toEqual([true, true, true])
  expect(workspace.leftovers()).toEqual([])
})

test.concurrent('each check fails on a crippled browser, and only the gate target sets the exit code', async ({
  workspace,
  onTestFinished,
}) => {
  const browsers = [{ id: 'crippled', extends: CHROMIUM, args: await startManglingProxy(onTestFinished) }]
  workspace.config({ browsers })
  const first = await workspace.suite('engines', {
    WIREBENCH_BROWSERS: 'crippled',
    WIREBENCH_GATE: 'crippled',
    WIREBENCH_GROUPS: 'session,clients,episodes',
    WIREBENCH_PAGE_TIMEOUT: '1.5',
    WIREBENCH_STEP_IDLE: '0',
  })
  expect([first.exitCode, first.all]).toEqual([1, expect.stringContaining('Gate failed: crippled failed')])
  expect(resultsIn(workspace).filter(({ passed }) => passed)).toEqual([])
  const reasons = Object.fromEntries(resultsIn(workspace).map((result) => [result.case, result.failures.join()]))
  expect(reasons).toMatchObject({
    modules: expect.stringContaining('never finished its work'),
    'encoding-gbk': expect.stringContaining('expected "书架上的书", got'),
  })

  const second = await workspace.suite('engines', {
    WIREBENCH_BROWSERS: `crippled,${CHROMIUM}`,
    WIREBENCH_GATE: CHROMIUM,
    WIREBENCH_GROUPS: 'crawl',
    WIREBENCH_STRICT: '1',
  })
  expect(second.exitCode, second.all).toBe(0)
  const crawls = failedOn(resultsIn(workspace), 'crippled')
  expect(crawls.map(({ pages_per_second }) => pages_per_second)).toEqual([0, 0])
})

test.concurrent("with scripts off, a rendered page does not match the baseline's", async ({
  workspace,
  onTestFinished,
}) => {
  const site = createServer((_, response) =>
    response
      .setHeader('content-type', 'text/html')
      .end(`<p>${'A frame that is always there. '.repeat(2)}<script>document.write([...Array(200).keys()])</script>`),
  ).listen(0, '127.0.0.1')
  onTestFinished(() => site.close().closeAllConnections())
  await once(site, 'listening')
  workspace.write('sites.txt', `http://127.0.0.1:${site.address().port}/`)
  workspace.config({
    browsers: [{ id: 'no-scripts', extends: 'puppeteer', args: ['--blink-settings=scriptEnabled=false'] }],
  })
  const { exitCode, all } = await workspace.suite('engines', {
    WIREBENCH_BROWSERS: 'no-scripts',
    WIREBENCH_GROUPS: 'sites',
    WIREBENCH_SITES_FILE: 'sites.txt',
  })
  expect(exitCode, all).toBe(0)
  expect(resultsIn(workspace)).toMatchObject([
    { browser: 'playwright', passed: true },
    { browser: 'no-scripts', passed: false, site: { load: 'fine', text: { verdict: 'mismatch' } } },
  ])
})
