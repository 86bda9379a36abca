import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect } from 'vitest'
import { startFixtureServer } from '../../../../fixtures/server.ts'
import { loadTask } from '../../../../fixtures/tasks/bank.ts'
import { countPayload } from '../../../../specs/agentic/scoring/payload.ts'
import { countTokens } from '../../../../setup/evidence/tokens.ts'
import { withScope } from '../../../../setup/process/scope.ts'
import { installStack } from '../../../../setup/stacks/install.ts'
import { playwright } from '../../../../setup/stacks/playwright.ts'
import { readConversation } from '../../../../setup/witnesses/tap/conversation.ts'
import { failureOf } from '../../../../setup/witnesses/tap/failure.ts'
import { startTap } from '../../../../setup/witnesses/tap/tap.ts'
import { playwrightOverHttp } from '../../../support/stacks.ts'
import { test } from '../../../support/workspace.ts'
import { withOpenStack } from '../../../../setup/dialects/open.ts'

async function tapped(handle, work) {
  const upstream = createServer(handle).listen(0, '127.0.0.1')
  await once(upstream, 'listening')
  const host = `127.0.0.1:${upstream.address().port}`
  await withScope(async (scope) => {
    const tap = await startTap(
      { url: `http://${host}/rpc?v=1`, headers: { Authorization: 'Bearer real-secret' } },
      scope,
    )
    const send = ({ headers, ...init } = {}) =>
      fetch(tap.connection.url, {
        method: 'POST',
        body: '{"id":1}',
        ...init,
        headers: { authorization: `Bearer ${tap.connection.token}`, ...headers },
      })
    await work({ send, tap, host, upstream }).finally(() => tap.close())
  }).finally(() => upstream.close().closeAllConnections())
}

test('it rewrites Host, swaps in the real token, passes MCP headers, and logs no token', () =>
  tapped(
    (request, response) =>
      response.end(
        JSON.stringify({
          url: request.url,
          ...request.headers,
          authorization: request.headers.authorization === 'Bearer real-secret',
        }),
      ),
    async ({ send, tap, host }) => {
      const headers = { 'mcp-method': 'tools/call', 'mcp-name': 'look', 'mcp-param-region': 'eu' }
      expect(await (await send({ headers })).json()).toMatchObject({
        url: '/rpc?v=1',
        host,
        authorization: true,
        ...headers,
      })
      expect(JSON.stringify(tap.frames(0))).not.toMatch(new RegExp(`real-secret|${tap.connection.token}`))
    },
  ))

test("it refuses a caller without the cell's token", () =>
  tapped(
    (_request, response) => response.end('reached'),
    async ({ send, tap }) => {
      expect((await send({ headers: { authorization: 'Bearer guess' } })).status).toBe(403)
      expect(tap.frames(0)).toEqual([])
    },
  ))

test('headers and events arrive while the stream is open, and an abort goes upstream', async () => {
  const { promise: opened, resolve } = Promise.withResolvers()
  await tapped(
    (_request, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders()
      resolve(response)
    },
    async ({ send }) => {
      const reader = (await send()).body.getReader()
      const stream = await opened
      stream.write('data: {"id":0,"method":"ping"}\n\n')
      expect(Buffer.from((await reader.read()).value).toString()).toContain('ping')
      await Promise.all([once(stream, 'close'), reader.cancel()])
      expect(stream.writableFinished).toBe(false)
    },
  )
})

test('an error body is forwarded and read', () =>
  tapped(
    (_request, response) => response.writeHead(400).end('{"id":1,"error":{"code":-32602}}'),
    async ({ send, tap }) => {
      const response = await send({ body: '{"id":1,"method":"tools/call","params":{"name":"look"}}' })
      expect([response.status, await response.text()]).toEqual([400, '{"id":1,"error":{"code":-32602}}'])
      expect(readConversation(tap.frames(0)).calls).toMatchObject([{ tool: 'look', error: { code: -32602 } }])
    },
  ))

test('it follows a redirect itself, so that the agent cannot go round it', () =>
  tapped(
    (request, response) => {
      if (request.url === '/rpc/') request.pipe(response)
      else response.writeHead(307, { location: `http://${request.headers.host}/rpc/` }).end()
    },
    async ({ send, tap }) => {
      const response = await send({ redirect: 'manual' })
      expect([response.status, await response.text()]).toEqual([200, '{"id":1}'])
      expect(tap.frames(0).map(({ from }) => from)).toEqual(['client', 'server'])
    },
  ))

test.for(['http://127.0.0.1:1/mcp', '/rpc'])('a redirect to %s, another origin or itself, is refused by name', (to) =>
  tapped(
    (_request, response) => response.writeHead(308, { location: to }).end(),
    async ({ send, tap }) => {
      expect((await send({ redirect: 'manual' })).status).toBe(502)
      expect(failureOf(readConversation(tap.frames(0))).detail).toContain(`it redirects to ${to}. Give the address`)
    },
  ),
)

test('a server that is gone is a crash', () =>
  tapped(
    () => {},
    async ({ send, tap, upstream }) => {
      await once(upstream.close(), 'close')
      expect((await send()).status).toBe(502)
      expect(failureOf(readConversation(tap.frames(0)))).toMatchObject({
        reason: 'stack_crashed',
        detail: expect.stringContaining('ECONNREFUSED'),
      })
    },
  ))

test('real Playwright MCP gives the same counts through either tap', async ({ workspace }) => {
  const settings = await workspace.settings()
  const stack = await installStack(playwright(settings), settings)
  const server = await startFixtureServer()
  ;(await loadTask('book-upc-table')).world(1, 1).serve(server.mount('shop'))

  const measure = (reach) =>
    withScope((scope) =>
      stack.use(scope, async (launch) => {
        const tap = await startTap(await reach(launch, scope), scope)
        await withOpenStack(
          { connection: tap.connection, scope, signal: AbortSignal.timeout(100_000) },
          async ({ client }) => {
            await client.call('browser_navigate', { url: `${server.origin}/shop/` })
            await client.call('browser_snapshot', {})
            await client.call('browser_take_screenshot', {})
          },
        )
        await tap.close()
        const { calls, tools } = readConversation(tap.frames(0))
        const { payload, steps } = await countPayload(calls, countTokens)
        // The other two answers name files by the time of day.
        return {
          tools,
          calls: steps.map(({ tool, status }) => [tool, status]),
          tokens: steps[1].text_tokens,
          bytes: steps[1].bytes,
          images: payload.image_dimensions,
        }
      }),
    )

  const [stdio, http] = [await measure((launch) => launch), await measure(playwrightOverHttp)]
  await server.close()
  expect(http).toEqual(stdio)
  expect(stdio.tokens).toBeGreaterThan(4000)
  expect(stdio.images).toEqual(['1280x720'])
})
