import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect } from 'vitest'
import { test } from '../../support/workspace.ts'
import { plannedStack, probeStacks } from '../../../setup/config/planned-stacks.ts'
import { withOpenStack } from '../../../setup/dialects/open.ts'
import { withScope } from '../../../setup/process/scope.ts'
import { withTap } from '../../../setup/stacks/tapped.ts'
import { answer, openContexts } from './owl-stand-in.ts'

const OWL = { AGENTIC_STACKS: 'owl', OWL_BROWSER_TOKEN: 'owl-token', AGENTIC_FIXTURE_HOST: '127.0.0.1' }

test('over HTTP, Owl gets its token at /mcp, and its context is closed again', async ({
  workspace,
  onTestFinished,
}) => {
  const handle = async (request, response) => {
    if (request.headers.authorization !== 'Bearer owl-token') return response.writeHead(401).end('Unauthorized')
    if (request.method !== 'POST' || request.url !== '/mcp') return response.writeHead(405).end()
    const reply = await answer(await json(request))
    response.writeHead(reply ? 200 : 202, { 'content-type': 'application/json' }).end(reply)
  }
  const server = createServer((request, response) => void handle(request, response))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const url = `http://127.0.0.1:${server.address().port}`
  const probe = async (env) =>
    (await probeStacks(await workspace.settings({ ...OWL, OWL_BROWSER_URL: url, ...env })))[0]

  expect(await probe()).toMatchObject({
    transport: 'http',
    version: '9.9.9',
    learned_dialect: { handle: { parameter: 'context_id', from: 'start' }, looks: { read: { reader: 'text' } } },
    reaches_site: true,
    launch: { url: `${url}/mcp`, headers: { authorization: '[redacted]' } },
  })
  expect(openContexts()).toBe(0)
  const pasted = { url: `${url}/mcp`, headers: { authorization: 'Bearer owl-token' } }
  workspace.write('pasted.json', JSON.stringify({ mcpServers: { pasted } }))
  for (const id of ['owl', 'pasted']) {
    const env = { ...OWL, OWL_BROWSER_URL: url, AGENTIC_STACKS: id, WIREBENCH_MCP_CONFIG: 'pasted.json' }
    const stack = await plannedStack(id, await workspace.settings(env))
    await withScope((scope) =>
      withTap(stack, scope, ({ connection }) =>
        withOpenStack({ connection, scope, signal: AbortSignal.timeout(30_000) }, async ({ session }) => {
          await session.call('browser_create_context', {})
          expect(openContexts()).toBe(1)
        }),
      ),
    )
    expect(openContexts()).toBe(0)
  }
  expect(await probe({ OWL_BROWSER_TOKEN: 'wrong' })).toMatchObject({
    skipped: true,
    reason: expect.stringMatching(/401|Unauthorized/),
  })
  expect(await probe({ OWL_BROWSER_TOKEN: '' })).toMatchObject({
    skipped: true,
    reason: 'OWL_BROWSER_TOKEN is not set',
  })
})

test("over stdio, Owl's package is installed and gets its three variables", async ({ workspace }) => {
  workspace.write('owl/package.json', JSON.stringify({ name: 'owl-stand-in', version: '2.0.1', bin: 'main.mjs' }))
  workspace.write('owl/main.mjs', `await (await import('${import.meta.dirname}/owl-stand-in.ts')).serveStdio()`)
  const settings = await workspace.settings({
    ...OWL,
    OWL_BROWSER_URL: 'http://127.0.0.1:1',
    AGENTIC_OWL_TRANSPORT: 'stdio',
    AGENTIC_OWL_MCP_SPEC: workspace.path('owl'),
    WIREBENCH_CACHE_DIR: workspace.path('cache'),
  })
  expect(await probeStacks(settings)).toMatchObject([
    {
      transport: 'stdio',
      version: '2.0.1',
      reaches_site: true,
      server_instructions: 'http://127.0.0.1:1 owl-token agent',
      launch: { env: { OWL_API_TOKEN: '[redacted]' } },
    },
  ])
})
