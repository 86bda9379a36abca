// A stand-in for Owl Browser's REST API, behind the /api prefix, that drives real Chromium. No figure from it is Owl's.
import { once } from 'node:events'
import { serve } from '@hono/node-server'
import { Hono } from 'hono'
import { chromium } from 'playwright'
import { z } from 'zod'
import { ensureChromium, QUIET_FLAGS } from '../../../setup/process/chromium.ts'
import { SHELL } from '../../support/quick-chromium.ts'

export const OWL_TOKEN = 'stand-in-token-1234'

const oneOf = (...values) => z.enum(values).optional()
const inContext = (shape) => z.strictObject({ context_id: z.string(), ...shape })

/** The parameters that wirebench has a use for, as the OpenAPI file of API 1.3.1 allows them. */
export const PARAMETERS = {
  browser_list_contexts: z.strictObject({}),
  browser_create_context: z.strictObject({
    os: oneOf('windows', 'macos', 'linux'),
    screen_size: oneOf('1920x1080', '2560x1440', '3440x1440', '3840x2160', '3840x1600', '5120x2160', '5120x1440'),
  }),
  browser_set_viewport: inContext({ width: z.int(), height: z.int() }),
  browser_navigate: inContext({
    url: z.string(),
    wait_until: oneOf('', 'load', 'domcontentloaded', 'networkidle', 'fullscroll'),
    timeout: z.int().optional(),
  }),
  browser_evaluate: inContext({ expression: z.string().optional() }),
  browser_extract_text: inContext({}),
  browser_screenshot: inContext({ mode: oneOf('viewport', 'element', 'fullpage') }),
  browser_close_context: inContext({}),
}

export async function startOwlStandIn(settings) {
  const browser = await chromium.launch({
    executablePath: SHELL ?? (await ensureChromium(settings)),
    args: QUIET_FLAGS,
  })
  const pages = new Map()
  const calls = []
  const tools = {
    browser_list_contexts: () => [...pages.keys()],
    async browser_create_context({ screen_size = '1920x1080' }) {
      const [width, height] = screen_size.split('x').map(Number)
      const context_id = `ctx_${calls.length}`
      pages.set(context_id, await browser.newPage({ viewport: { width, height } }))
      return { context_id }
    },
    browser_set_viewport: ({ width, height }, page) => page.setViewportSize({ width, height }),
    async browser_navigate({ url, wait_until, timeout }, page) {
      await page.goto(url, { waitUntil: wait_until || 'commit', timeout })
      return { success: true, status: 'ok' }
    },
    // Like the real one may, it does not await a promise.
    browser_evaluate: ({ expression }, page) =>
      page.evaluate(`(() => { const value = ${expression}; return value instanceof Promise ? {} : value })()`),
    browser_extract_text: (_, page) => page.evaluate('document.body.innerText'),
    browser_screenshot: async ({ mode }, page) =>
      (await page.screenshot({ fullPage: mode === 'fullpage' })).toString('base64'),
    async browser_close_context({ context_id }, page) {
      pages.delete(context_id)
      await page.close()
      return true
    },
  }

  const app = new Hono()
  app.get('/health', (c) => c.json({ status: 'healthy', browser_ready: true, version: '0.0.0-stand-in' }))
  app.post('/api/execute/:tool', async (c) => {
    if (c.req.header('authorization') !== `Bearer ${OWL_TOKEN}`)
      return c.json({ success: false, error: 'Invalid token' }, 401)
    const [tool, body] = [c.req.param('tool'), await c.req.json()]
    calls.push({ tool, ...body })
    const { error: invalid } = PARAMETERS[tool].safeParse(body)
    if (invalid) return c.json({ success: false, error: z.prettifyError(invalid) }, 400)
    const result = await Promise.resolve(tools[tool](body, pages.get(body.context_id))).catch((error) => ({
      success: false,
      status: error.name === 'TimeoutError' ? 'timeout' : 'failed',
      message: error.message,
    }))
    return c.json({ success: true, result: { id: calls.length, result: result ?? null } })
  })
  // The same tools over MCP, for a test that sets OWL_MCP_URL.
  app.post('/api/mcp', async (c) => {
    const { id, method, params } = await c.req.json()
    if (id === undefined) return c.body(null, 202)
    const results = {
      initialize: () => ({ ...params, capabilities: { tools: {} }, serverInfo: { name: 'owl', version: '0.0.0' } }),
      'tools/list': () => ({
        tools: Object.entries(PARAMETERS).map(([name, shape]) => ({ name, inputSchema: z.toJSONSchema(shape) })),
      }),
      async 'tools/call'() {
        const request = { method: 'POST', headers: c.req.raw.headers, body: JSON.stringify(params.arguments) }
        const response = await app.request(`/api/execute/${params.name}`, request)
        return { content: [{ type: 'text', text: await response.text() }], isError: !response.ok }
      },
    }
    const unknown = { error: { code: -32601, message: 'Method not found' } }
    return c.json({ jsonrpc: '2.0', id, ...(results[method] ? { result: await results[method]() } : unknown) })
  })
  const server = serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1', overrideGlobalObjects: false })
  await once(server, 'listening')
  return {
    env: {
      OWL_BROWSER_URL: `http://127.0.0.1:${server.address().port}`,
      OWL_BROWSER_TOKEN: OWL_TOKEN,
      AGENTIC_FIXTURE_HOST: '127.0.0.1',
    },
    calls,
    openContexts: () => pages.size,
    async close() {
      server.close()
      server.closeAllConnections()
      await browser.close()
    },
  }
}
