// What a stack hands back in other forms than text reaches the model, and is counted as it did.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js'
import { expect, onTestFinished } from 'vitest'
import { countTokens } from '../../../setup/evidence/tokens.ts'
import { isOfferedAs } from '../../../setup/witnesses/gateway/delivery.ts'
import { protocols } from '../../../setup/witnesses/gateway/protocols/table.ts'
import { startModelServer } from '../../support/model-server.ts'
import { test } from '../../support/workspace.ts'
import { MODEL_AGENTS, oneCell } from './one-cell.ts'

const PAGE = `The gate code is 4417. ${'More of the page. '.repeat(100)}`
const OK = { type: 'text', text: 'ok' }
const LINK = { type: 'resource_link', uri: 'page://1', name: 'page' }

async function stackAnswering(answer) {
  const http = createServer((request, response) => void serve(request, response))
  async function serve(request, response) {
    const server = new Server({ name: 'forms', version: '1' }, { capabilities: { tools: {}, resources: {} } })
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: [{ name: 'look', inputSchema: { type: 'object' } }],
    }))
    server.setRequestHandler(CallToolRequestSchema, answer)
    server.setRequestHandler(ReadResourceRequestSchema, ({ params }) => ({
      contents: [{ uri: params.uri, text: PAGE }],
    }))
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined })
    await server.connect(transport)
    await transport.handleRequest(request, response)
  }
  await once(http.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => http.close().closeAllConnections())
  return { id: 'forms', url: `http://127.0.0.1:${http.address().port}/mcp` }
}

const structured = () => ({ content: [OK], structuredContent: { page: PAGE } })

test.for([
  ...MODEL_AGENTS.map((agent) => [agent, 'structured content', structured]),
  ['chat-loop', 'a link alone', () => ({ content: [LINK] })],
  ['chat-loop', 'a link that the model follows', () => ({ content: [OK, LINK] })],
  ['chat-loop', 'an error', () => Promise.reject(new Error(PAGE))],
])('%s hands its model a page that comes as %s', async ([agent, , answer], { workspace }) => {
  const server = await startModelServer({
    respond({ protocol, body }, turn) {
      const offered = (tool) => protocols[protocol].tools(body).find(({ name }) => isOfferedAs(tool, name))?.name
      if (turn === 1) return { name: offered('look'), args: {} }
      if (turn === 2 && !JSON.stringify(body).includes('4417'))
        return { name: offered('read_mcp_resource'), args: { uri: LINK.uri } }
    },
  })
  const record = await oneCell(workspace, agent, { stack: await stackAnswering(answer), env: server.env })
  expect(JSON.stringify(server.requests.at(-1).body)).toContain(PAGE.trim())
  expect(record).toMatchObject({ tool_calls: { transport: 1, client: 1 }, task_tokens_basis: 'gateway' })
  expect(record.outcome).not.toBe('harness_error')
  expect(record.text_tokens).toBeLessThan(2)
  expect(record.result_tokens).toBeGreaterThanOrEqual(countTokens(PAGE).tokens)
  expect(Math.abs(record.result_tokens - record.delivered_text_tokens)).toBeLessThan(25)
})
