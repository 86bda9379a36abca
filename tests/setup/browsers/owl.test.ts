// Owl's client against its published contract.
import { http, HttpResponse } from 'msw'
import { setupServer } from 'msw/node'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { owl } from '../../../setup/browsers/owl.ts'

const BASE = 'http://owl.test'
const PNG = Buffer.from('89504e470d0a1a0a0000000d', 'hex')
const server = setupServer()
beforeAll(() => server.listen({ onUnhandledFrame: 'error' }))
afterEach(() => server.resetHandlers())
afterAll(() => server.close())

const ok = (result) => () => HttpResponse.json({ success: true, result })
const status = (code, body) => () => HttpResponse.json(body, { status: code })

function instance(tools = {}, { prefix = '', health = { browser_ready: true, version: '1.2.3' } } = {}) {
  const calls = []
  const answers = { browser_list_contexts: ok([]), browser_create_context: ok({ context_id: 'c1' }), ...tools }
  server.use(
    http.get(`${BASE}/health`, () => HttpResponse.json(health)),
    http.post(`${BASE}${prefix}/execute/:tool`, async ({ request, params: { tool } }) => {
      calls.push({ tool, authorization: request.headers.get('authorization'), body: await request.json() })
      return (answers[tool] ?? ok(true))()
    }),
    http.post(`${BASE}/*`, () => HttpResponse.html('<h1>405 Not Allowed</h1>', { status: 405 })),
  )
  return calls
}

async function launch(settings = {}) {
  return (await owl({ owlUrl: BASE, owlToken: 'secret', ...settings }).install()).launch()
}

test('each step is one flat POST with the token', async () => {
  const calls = instance({ browser_screenshot: ok(PNG.toString('base64')), browser_extract_text: ok('Hello') })
  const browser = await launch()
  const page = await browser.newPage({ profile: 'macos', viewport: { width: 1920, height: 1080 } })
  await page.goto('http://site.test/', { waitUntil: 'networkidle', timeoutMs: 5000 })

  expect(await page.screenshot({ fullPage: true })).toEqual(PNG)
  expect(await page.text()).toBe('Hello')
  await page.close()
  expect(await browser.version()).toBe('1.2.3')
  expect(calls.slice(1).map(({ tool, body }) => [tool, body])).toEqual([
    ['browser_create_context', { os: 'macos', screen_size: '1920x1080' }],
    ['browser_set_viewport', { context_id: 'c1', width: 1920, height: 1080 }],
    ['browser_navigate', { context_id: 'c1', url: 'http://site.test/', wait_until: 'networkidle', timeout: 5000 }],
    ['browser_screenshot', { context_id: 'c1', mode: 'fullpage' }],
    ['browser_extract_text', { context_id: 'c1' }],
    ['browser_close_context', { context_id: 'c1' }],
  ])
  expect(new Set(calls.map(({ authorization }) => authorization))).toEqual(new Set(['Bearer secret']))
})

test.for(['c9', { context_id: 'c9' }, { id: 4, result: 'c9' }, { id: 4, result: { context_id: 'c9' } }])(
  'a context id may come as %j',
  async (result) => {
    const calls = instance({ browser_create_context: ok(result) })
    await (await (await launch()).newPage()).close()
    expect(calls.at(-1).body).toEqual({ context_id: 'c9' })
  },
)

test.for([
  ['/api', undefined],
  ['/api', 'api/'],
  ['', '/'],
])('the prefix "%s" is reached with OWL_API_PREFIX=%s', async ([prefix, owlApiPrefix]) => {
  const calls = instance({}, { prefix })
  await launch({ owlApiPrefix })
  expect(calls).toHaveLength(1)
})

test('a wrong prefix is not searched past', async () => {
  instance({}, { prefix: '/api' })
  await expect(launch({ owlApiPrefix: '/' })).rejects.toThrow('HTTP 405')
})

const inner = { success: false, status: 'element_not_found', message: 'no such page' }

test.for([
  ['a failure with HTTP 200', status(200, { success: false, error: 'Context not found' }), /Context not found/],
  ['a failure inside a success', ok(inner), /element_not_found.*no such page/],
  ['a failure inside a wrapped success', ok({ id: 7, result: inner }), /no such page/],
  ['a reason one level down', status(200, { success: false, error: '', result: { reason: 'No tab' } }), /No tab/],
  ['401', status(401, { success: false, error: 'Invalid token' }), /401 \(check OWL_BROWSER_TOKEN\)/],
  ['403', status(403, { success: false, error: 'Forbidden' }), /403 \(this machine's address/],
  [
    '422',
    status(422, { missing_fields: ['url'], unknown_fields: ['uri'] }),
    /422.*missing_fields.*url.*unknown_fields.*uri/,
  ],
  ['429', status(429, { success: false, error: 'Slow down', retry_after: 30 }), /429.*"retry_after":30/],
  ['502 that is not JSON', () => HttpResponse.html('<h1>Bad Gateway</h1>', { status: 502 }), /502.*Bad Gateway/],
  ['503', status(503, { success: false, error: 'License expired' }), /503.*License expired/],
  ['a success body with HTTP 500', status(500, { success: true, result: true }), /HTTP 500/],
  ['a page in place of JSON', () => HttpResponse.html('<p>Sign in</p>'), /Sign in/],
  ['a dropped connection', () => HttpResponse.error(), /did not answer/],
])('%s throws, and is not retried', async ([, answer, message]) => {
  const calls = instance({ browser_navigate: answer })
  const page = await (await launch()).newPage()
  await expect(page.goto('http://site.test/')).rejects.toThrow(message)
  expect(calls.filter(({ tool }) => tool === 'browser_navigate')).toHaveLength(1)
})

test('a small viewport is set on a monitor that Owl offers, and wrapped answers are unwrapped', async () => {
  const calls = instance({
    browser_screenshot: ok({ data: PNG.toString('base64') }),
    browser_extract_text: ok({ text: '' }),
  })
  const page = await (await launch()).newPage()
  expect([await page.screenshot(), await page.text()]).toEqual([PNG, ''])
  expect(calls.slice(1, 3).map(({ body }) => body)).toEqual([
    { screen_size: '1920x1080' },
    { context_id: 'c1', width: 1280, height: 720 },
  ])
})

test('a timeout that is named one level down is a timeout', async () => {
  instance({ browser_navigate: status(200, { success: false, result: { status: 'timeout' } }) })
  await expect((await (await launch()).newPage()).goto('http://site.test/')).rejects.toMatchObject({
    name: 'TimeoutError',
  })
})

test('a screenshot that is no PNG throws', async () => {
  instance({ browser_screenshot: ok('Screenshot failed') })
  await expect((await (await launch()).newPage()).screenshot()).rejects.toThrow('Expected a PNG in base64 from Owl')
})

test('an instance whose browser is not ready is refused', async () => {
  instance({}, { health: { browser_ready: false } })
  await expect(launch()).rejects.toThrow('not ready')
})

test('closing the browser closes the contexts that were left open, and no others', async () => {
  const calls = instance()
  const browser = await launch()
  await (await browser.newPage()).close()
  await browser.newPage()
  await browser.close()
  expect(calls.filter(({ tool }) => tool === 'browser_close_context')).toHaveLength(2)
})
