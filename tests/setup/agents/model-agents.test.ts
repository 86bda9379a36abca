import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { describe, expect, onTestFinished } from 'vitest'
import { isOfferedAs } from '../../../setup/witnesses/gateway/delivery.ts'
import { protocols } from '../../../setup/witnesses/gateway/protocols/table.ts'
import { listProcesses } from '../../../setup/process/process-table.ts'
import { faults, startModelServer } from '../../support/model-server.ts'
import { test } from '../../support/workspace.ts'
import { MODEL_AGENTS, oneCell } from './one-cell.ts'

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
const [MODEL_TOKEN, STACK_TOKEN] = ['model-token-5b1c9e', 'stack-token-77ad03']

/** An HTTP stack with instructions, and one tool that has an awkward name and returns an image. */
async function cameraStack() {
  const http = createServer((request, response) => void serve(request, response))
  async function serve(request, response) {
    if (request.headers.authorization !== `Bearer ${STACK_TOKEN}`) return response.writeHead(401).end()
    const server = new Server(
      { name: 'camera', version: '1' },
      { capabilities: { tools: {} }, instructions: 'Hold it level.' },
    )
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: [{ name: 'page.look-now', inputSchema: { type: 'object' } }],
    }))
    server.setRequestHandler(CallToolRequestSchema, () => ({
      content: [
        { type: 'text', text: 'A "red" dot' },
        { type: 'image', mimeType: 'image/png', data: PIXEL },
      ],
    }))
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined })
    await server.connect(transport)
    await transport.handleRequest(request, response)
  }
  await once(http.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => http.close().closeAllConnections())
  return {
    id: 'camera',
    url: `http://127.0.0.1:${http.address().port}/mcp`,
    headers: { authorization: `Bearer ${STACK_TOKEN}` },
  }
}

function callTo(tool, { protocol, body }) {
  return { name: protocols[protocol].tools(body).find(({ name }) => isOfferedAs(tool, name)).name, args: {} }
}

/** The arguments and variables of this process's descendants. */
function whatChildrenSee() {
  const processes = listProcesses()
  const family = new Set([process.pid])
  for (const pid of family) for (const entry of processes) if (entry.parent === pid) family.add(entry.pid)
  const read = (path) => {
    try {
      return readFileSync(path, 'utf8')
    } catch {
      return ''
    }
  }
  return [...family]
    .slice(1)
    .map((pid) => read(`/proc/${pid}/cmdline`) + read(`/proc/${pid}/environ`))
    .join('\n')
}

describe.for(MODEL_AGENTS)('%s', (agent) => {
  test('works over HTTP, passes on instructions and images, is counted like the others and holds no real token', async ({
    workspace,
  }) => {
    let seenByChildren = ''
    const server = await startModelServer({
      token: MODEL_TOKEN,
      // An id that Codex knows, and for which it would hide the tools.
      models: ['gpt-5.5'],
      respond(request, turn) {
        seenByChildren += whatChildrenSee()
        return turn === 1 ? callTo('page.look-now', request) : { text: 'ANSWER: 17' }
      },
    })
    const env = {
      ...server.env,
      AGENTIC_TASKS: 'book-upc-table',
      AGENTIC_TEMPERATURE: '0',
      AGENTIC_MAX_OUTPUT_TOKENS: '64',
    }
    const record = await oneCell(workspace, agent, { stack: await cameraStack(), env })

    expect(record).toMatchObject({
      outcome: 'wrong',
      answer: 'ANSWER: 17',
      agent_turns: 2,
      tool_calls: { transport: 1, client: 1 },
      client_tokens: { input: 800, cached: 1200, output: 14 },
      tools_offered: { stack: 1, missing: [] },
      truncated_results: 0,
      answer_reached_model: false,
    })
    const { model, tools, other } = record.time_split_ms
    expect(Math.min(model, tools, other)).toBeGreaterThan(0)
    expect(model + tools + other).toBeCloseTo(record.duration_ms, 1)

    const { protocol, body } = server.requests[1]
    expect(body).toMatchObject({ model: 'gpt-5.5', temperature: 0, [protocols[protocol].outputLimit]: 64 })
    for (const piece of ['Hold it level.', PIXEL]) expect(JSON.stringify(body)).toContain(piece)
    expect(
      body[protocols[protocol].conversation]
        .slice(1)
        .map(({ role }) => role)
        .join(),
    ).not.toMatch(/system|developer/)
    if (agent !== 'chat-loop' && process.platform === 'linux') expect(seenByChildren).toMatch(/claude|codex/)
    expect(seenByChildren).not.toMatch(new RegExp(`${MODEL_TOKEN}|${STACK_TOKEN}|Start at`))
  })

  test('is stopped at the turn limit', async ({ workspace }) => {
    expect(await oneCell(workspace, agent, { env: { AGENTIC_MAX_TURNS: '2' } })).toMatchObject({
      outcome: 'timeout',
      outcome_reason: 'turn_limit',
      agent_turns: 2,
      answer: null,
    })
  })

  test.for([
    ['an error', faults.status(500, 'out of memory'), 'model_error', /HTTP 500: out of memory/],
    ['a rate limit', faults.status(429, 'slow down'), 'rate_limited', /HTTP 429: slow down/],
    ['a cut stream', faults.cut, 'model_error', /stream ended before the reply was whole/],
  ])('never takes %s for an answer, and does not ask again', async ([, fault, reason, detail], { workspace }) => {
    const server = await startModelServer({ respond: () => fault })
    expect(await oneCell(workspace, agent, { env: server.env })).toMatchObject({
      outcome: 'harness_error',
      outcome_reason: reason,
      outcome_detail: expect.stringMatching(detail),
      answer: null,
      client_tokens: null,
    })
    expect(server.requests).toHaveLength(1)
  })
})

test("Codex's reply is no answer if it filled the output limit, although the server calls it complete", async ({
  workspace,
}) => {
  const { env } = await startModelServer()
  const record = await oneCell(workspace, 'codex-cli', {
    baseline: true,
    env: { ...env, AGENTIC_MAX_OUTPUT_TOKENS: '7' },
  })
  expect(record).toMatchObject({ outcome: 'blocked', outcome_reason: 'output_limit', answer: null })
})

test("a hang is the server's failure, and a model that is still writing at the deadline is the arm's", async ({
  workspace,
}) => {
  const ramble = (response) => {
    const timer = setInterval(() => response.write('data: {"choices":[{"delta":{"content":"so "}}]}\n\n'), 20)
    response.on('close', () => clearInterval(timer))
  }
  const afterPlanning = (settings) => (settings.taskTimeout = 2)
  const outcomes = []
  for (const fault of [faults.hang, ramble]) {
    const { env } = await startModelServer({ respond: () => fault })
    outcomes.push(await oneCell(workspace, 'chat-loop', { baseline: true, env, afterPlanning }))
  }
  expect(outcomes).toMatchObject([
    { outcome: 'harness_error', outcome_reason: 'model_silent' },
    { outcome: 'timeout', outcome_reason: 'deadline' },
  ])
})

test('chat-loop tells the model about a call that makes no sense, and goes on', async ({ workspace }) => {
  const broken = (response) => {
    const call = (index, name, args) => ({ index, function: { name, arguments: args } })
    const delta = { tool_calls: [call(0, 'browser_navigate', '{"url":'), call(1, 'fly', '{}')] }
    response.end(`data: ${JSON.stringify({ choices: [{ delta, finish_reason: 'tool_calls' }] })}\n\n`)
  }
  const server = await startModelServer({
    respond: (_, turn) => (turn === 1 ? broken : { text: 'ANSWER: NOT AVAILABLE' }),
  })
  const record = await oneCell(workspace, 'chat-loop', { env: { ...server.env, AGENTIC_TASKS: 'book-upc-table' } })
  // The server did not count the first reply, and half a count is none.
  expect(record).toMatchObject({ outcome: 'gave_up', tool_calls: { transport: 0, client: 0 }, client_tokens: null })
  expect(server.requests[1].body.messages.slice(2)).toEqual([
    { role: 'tool', tool_call_id: 'call_1_0', content: 'Error: the arguments are not a JSON object: {"url":' },
    { role: 'tool', tool_call_id: 'call_1_1', content: 'Error: there is no tool "fly".' },
  ])
})
