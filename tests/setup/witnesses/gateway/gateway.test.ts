import * as fc from 'fast-check'
import OpenAI from 'openai'
import { expect, onTestFinished, test } from 'vitest'
import { streamOf } from '../../../../setup/agents/scripted/streams.ts'
import { Budget } from '../../../../setup/witnesses/gateway/budget.ts'
import { modelAt } from '../../../../setup/witnesses/gateway/endpoint.ts'
import { retryAfterMs } from '../../../../setup/witnesses/gateway/failure.ts'
import { startGateway } from '../../../../setup/witnesses/gateway/gateway.ts'
import { emptyReply } from '../../../../setup/witnesses/gateway/protocols/protocol.ts'
import { protocols } from '../../../../setup/witnesses/gateway/protocols/table.ts'
import { readRecord } from '../../../../setup/witnesses/gateway/record.ts'
import { readStream } from '../../../../setup/witnesses/gateway/stream.ts'
import { faults, startModelServer } from '../../../support/model-server.ts'

async function gatewayTo(respond, options = {}) {
  const server = await startModelServer({ token: 'real-token', respond })
  const gateway = await startGateway({
    model: modelAt({ baseUrl: server.url, token: 'real-token' }),
    modelId: 'small',
    ...options,
  })
  onTestFinished(() => gateway.close())
  const post = (path, body, token = gateway.endpoint.token) =>
    fetch(`${gateway.endpoint.baseUrl}/v1${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify({ stream: true, ...body }),
    })
  const ask = async (path, body) => (await post(path, body)).text()
  return { server, gateway, post, ask }
}

test("it serves the cell's agent alone, and housekeeping is not a turn", async () => {
  const { server, gateway, post } = await gatewayTo()
  expect((await post('/messages', {}, 'real-token')).status).toBe(403)
  expect((await post('/messages/count_tokens', {})).status).toBe(404)
  expect((await post('/messages', { stream: false })).status).toBe(400)
  expect([server.requests, await gateway.close(), gateway.stop]).toEqual([[], [], null])
})

test("it passes on each event as it comes, in a form that OpenAI's own client reads", async () => {
  const first = Promise.withResolvers()
  const { gateway } = await gatewayTo(() => async (response) => {
    response.write('data: {"choices":[{"delta":{"content":"ANS"}}]}\r\n\r\n')
    await first.promise
    response.end(streamOf('chat', { text: 'WER: é' }, 1))
  })
  const client = new OpenAI({ baseURL: `${gateway.endpoint.baseUrl}/v1`, apiKey: gateway.endpoint.token })
  const pieces = []
  for await (const { choices } of await client.chat.completions.create({ model: 'any', messages: [], stream: true })) {
    pieces.push(choices[0].delta.content)
    first.resolve()
  }
  expect(pieces).toEqual(['ANS', 'WER: é'])
  expect(readRecord(await gateway.close())).toMatchObject([
    { fields: { model: 'small' }, reply: { text: 'ANSWER: é' } },
  ])
})

test('its record grows with the turns and not with their square, and gives each message back once', async () => {
  const { gateway, ask } = await gatewayTo()
  const page = (turn) => ({ type: 'text', text: `Page ${turn}. `.padEnd(5000, 'word ') })
  const messages = []
  for (let turn = 0; turn < 60; turn++) {
    const marked = { role: 'user', content: [{ ...page(turn), cache_control: { type: 'ephemeral' } }] }
    await ask('/messages', { system: 'Long. '.repeat(1000), messages: [...messages, marked] })
    messages.push({ role: 'user', content: [page(turn)] })
  }
  const record = await gateway.close()
  expect(JSON.stringify(record).length).toBeLessThan(1.15 * JSON.stringify(messages).length)
  expect(readRecord(record).flatMap(({ news }) => news)).toEqual(messages)
})

test.for([
  ['namespace', 'mcp__browser__look', { namespace: 'mcp__browser', name: 'look' }],
  ['namespace', 'mcp__browser.look', { namespace: 'mcp__browser', name: 'look' }],
  ['qualified', 'mcp__browser__look', { name: 'mcp__browser__look' }],
  ['dotted', 'mcp__browser__look', { name: 'mcp__browser.look' }],
  ['plain', 'mcp__browser__look', { name: 'look' }],
])('in the mode %s, a call to %s comes back as %j', async ([flatten, name, wanted]) => {
  const { server, ask } = await gatewayTo(() => ({ name, args: {} }), { flatten })
  const stream = await ask('/responses', {
    tools: [
      {
        type: 'namespace',
        name: 'mcp__browser',
        description: 'Be brief.',
        tools: [{ type: 'function', name: 'look' }],
      },
    ],
    input: [
      { role: 'developer', content: [{ type: 'input_text', text: 'You are Codex.' }] },
      { type: 'function_call', namespace: 'mcp__browser', name: 'look' },
    ],
  })
  expect(server.requests[0].body).toEqual({
    model: 'small',
    stream: true,
    instructions: 'You are Codex.\n\nBe brief.',
    tools: [{ type: 'function', name: 'mcp__browser__look' }],
    input: [{ type: 'function_call', name: 'mcp__browser__look' }],
  })
  const [, done, completed] = stream.match(/(?<=^data: ).*/gm).map((data) => JSON.parse(data))
  const call = { type: 'function_call', call_id: 'call_1', arguments: '{}', ...wanted }
  expect([done.item, ...completed.response.output]).toEqual([call, call])
})

test.for([
  ['context_overflow', faults.status(400, 'request (9000 tokens) exceeds the available context size (8192 tokens)')],
  ['context_overflow', faults.status(400, 'prompt is too long: 210000 tokens > 200000 maximum')],
  ['malformed_tool_call', faults.status(500, 'error parsing tool call: unexpected end of JSON input')],
  ['unsupported', faults.status(500, 'image input is not supported - hint: provide the mmproj')],
  ['rate_limited', faults.status(429, 'Request too large for the tokens per minute')],
  ['model_unavailable', (response) => response.end('event: error\ndata: {"message":"overloaded"}\n\n')],
  ['model_error', (response) => response.end('{"error":"No model is loaded"}')],
  ['model_error', (response) => response.write('data: {"choices":[]}\n\n', () => response.destroy())],
  ['model_error', (response) => response.end(`data: ${'x'.repeat(33 * 1024 * 1024)}`)],
  ['model_error', faults.status(401, 'real-token has expired')],
])(
  "a failure of the server ends the cell as %s, and the agent never sees the server's words",
  async ([reason, fault]) => {
    const { gateway, ask } = await gatewayTo(() => fault)
    expect(await ask('/chat/completions', {}).catch(() => 'wirebench hung up')).toMatch(/wirebench/)
    expect([gateway.stop.reason, gateway.signal.aborted]).toEqual([reason, true])
    expect(readRecord(await gateway.close())).toMatchObject([{ reply: { error: expect.any(String) } }])
  },
)

test('it refuses the request after the one that spends the budget, and prices each kind of token', async () => {
  const prices = { input: 1000, cachedInput: 100, cacheWrite: 2000, output: 10_000 }
  const budget = new Budget({ maxCost: 1, config: { prices } })
  const { server, gateway, ask } = await gatewayTo(undefined, { budget })
  for (let turn = 0; turn < 3; turn++) await ask('/messages', {})
  // Twice 300 plain, 100 written to the cache, 600 read from it and 7 of output.
  expect(gateway.stop).toMatchObject({ reason: 'budget', detail: expect.stringContaining('$1.2600 was spent') })
  expect(server.requests).toHaveLength(2)
})

test('a budget ends a run even if the server counts nothing', async () => {
  const budget = new Budget({ maxTokens: 1000, config: {} })
  const { ask } = await gatewayTo(() => (response) => response.end(streamOf('chat', { text: 'OK' }, 1)), { budget })
  await ask('/chat/completions', { messages: [{ role: 'user', content: 'word '.repeat(1000) }] })
  expect(budget.spent).toMatch(/WIREBENCH_MAX_TOKENS/)
})

test('the wait after a 429 is read in every spelling', () => {
  expect(
    [{ 'retry-after': '2' }, { 'retry-after-ms': '250', 'retry-after': '1' }, {}].map((headers) =>
      retryAfterMs(headers),
    ),
  ).toEqual([2000, 250, null])
  expect(retryAfterMs({ 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' })).toBe(0)
})

test.for(Object.values(protocols))('a reply in $title reads the same however it is chunked', async (protocol) => {
  const property = fc.asyncProperty(
    fc.string({ unit: 'binary' }),
    fc.integer({ min: 1, max: 40 }),
    async (url, size) => {
      const body = streamOf(protocol.id, { name: 'open', args: { url } }, 1).match(new RegExp(`.{1,${size}}`, 'gs'))
      const reply = emptyReply()
      await readStream(protocol, { status: 200, body }, reply)
      const calls = [{ id: 'call_1', name: 'open', arguments: JSON.stringify({ url }) }]
      expect(reply).toMatchObject({ calls, finish: 'stop', error: null })
    },
  )
  await fc.assert(property, { seed: 3, numRuns: 50 })
})
