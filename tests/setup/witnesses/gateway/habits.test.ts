// What real servers do, mostly from their public trackers, replayed through the gateway and wirebench's own loop.
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { chatLoop } from '../../../../setup/agents/chat-loop.ts'
import { Secrets } from '../../../../setup/base/secrets.ts'
import { withScope } from '../../../../setup/process/scope.ts'
import { modelAt } from '../../../../setup/witnesses/gateway/endpoint.ts'
import { startGateway } from '../../../../setup/witnesses/gateway/gateway.ts'
import { protocols } from '../../../../setup/witnesses/gateway/protocols/table.ts'
import { readRecord } from '../../../../setup/witnesses/gateway/record.ts'
import { encodeRequest, RequestReader } from '../../../../setup/witnesses/gateway/request-bytes.ts'
import { Endurance } from '../../../../specs/agentic/endurance.ts'
import { eventsOf, startModelServer } from '../../../support/model-server.ts'

const IDS = Object.keys(protocols)
const SIGNED = { extra_content: { google: { thought_signature: 'c2ln' } } }

const delta = (fields, finish_reason = null) => ({ choices: [{ delta: fields, finish_reason }] })
const piece = (name, args, more = {}) => delta({ tool_calls: [{ ...more, function: { name, arguments: args } }] })
const block = (content_block, ...deltas) => [
  { type: 'content_block_start', content_block },
  ...deltas.map((one) => ({ type: 'content_block_delta', delta: one })),
  { type: 'content_block_stop' },
]
const message = (stop_reason, ...blocks) => [
  { type: 'message_start', message: { id: 'm', role: 'assistant', content: [] } },
  ...blocks.flat(),
  { type: 'message_delta', delta: { stop_reason } },
  { type: 'message_stop' },
]
const done = (item) => ({ type: 'response.output_item.done', item })
const completed = (response = {}) => ({ type: 'response.completed', response })
const body = (status, json) => (response) => response.writeHead(status).end(JSON.stringify(json))
const complaint = (status, words, more = {}) => body(status, { error: { message: words, ...more } })

/** Sends requests as an agent would, and gives what it got and what the gateway made of it. */
async function relay(id, fault, requests = [{}], options = {}) {
  const server = await startModelServer({ respond: () => fault })
  const gateway = await startGateway({ model: modelAt({ baseUrl: server.url }), modelId: 'small', ...options })
  onTestFinished(() => gateway.close())
  let stream = ''
  for (const request of requests) {
    stream = await fetch(`${gateway.endpoint.baseUrl}/v1${protocols[id].path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${gateway.endpoint.token}` },
      body: JSON.stringify({ stream: true, ...request }),
    })
      .then((response) => response.text())
      .catch(() => '')
  }
  const [turn] = readRecord(await gateway.close())
  const events = (stream.match(/(?<=^data: )\{.*/gm) ?? []).map((data) => JSON.parse(data))
  return { turn, events, stop: gateway.stop, server }
}

const [A, B] = [{ url: 'a' }, { url: 'b' }]
const [a, b] = [JSON.stringify(A), JSON.stringify(B)]
const END = delta({}, 'tool_calls')
const use = (input) => ({ type: 'tool_use', name: 'open', input })
const item = (args) => ({ type: 'function_call', name: 'open', arguments: args })
const json = (partial_json) => ({ type: 'input_json_delta', partial_json })

test.for([
  ['chat', 'no id and no index', [piece('open', a), piece('open', b), END]],
  ['chat', 'the index 0 and no id', [piece('open', a, { index: 0 }), piece('open', b, { index: 0 }), END]],
  ['chat', 'one id', [piece('open', a, { id: 'x' }), piece('open', b, { id: 'x' }), END]],
  ['chat', 'objects for arguments', [piece('open', A), piece('open', B), delta({}, 'stop')]],
  [
    'chat',
    'the index 0, in pieces',
    [
      piece('open', a, { id: 'x', index: 0 }),
      piece('open', '', { id: 'y', index: 0 }),
      piece(null, b, { index: 0 }),
      END,
    ],
  ],
  [
    'chat',
    'indexes from 1, interleaved',
    [
      piece('open', '', { index: 1 }),
      piece('open', '', { index: 2 }),
      piece(null, a, { index: 1 }),
      piece(null, b, { index: 2 }),
      END,
    ],
  ],
  [
    'chat',
    'the name in every piece',
    [piece('open', '{"url":'), piece('open', '"a"}'), piece('open', b), piece('open', ''), END],
  ],
  ['messages', 'whole inputs, no id and no index', message('tool_use', block(use(A)), block(use(B)))],
  ['messages', 'objects in deltas', message('end_turn', block(use({}), json(A)), block(use(B), json(b)))],
  ['responses', 'objects and no id', [done(item(A)), done(item(B)), completed()]],
  ['responses', 'no event but the last', [completed({ output: [item(a), item(B)] })]],
])('%s: two calls with %s are two calls', async ([id, , events]) => {
  const { turn, stop } = await relay(id, eventsOf(events))
  expect(stop).toBeNull()
  expect(turn.reply.calls).toMatchObject([a, b].map((args) => ({ name: 'open', arguments: args })))
  if (id !== 'chat') expect(new Set(turn.reply.calls.map((call) => call.id || undefined)).size).toBe(2)
})

const PARTS = [
  { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] },
  { type: 'reasoning', text: 'Well.' },
  { type: 'text', text: 'ANSWER' },
]

test.for([
  ['chat', [delta({ content: PARTS }), delta({ content: ': 7' }, 'stop')]],
  ['messages', message('end_turn', block({ type: 'text', text: 'ANSWER' }, { type: 'text_delta', text: ': 7' }))],
  ['responses', [done({ type: 'message', content: PARTS }), done({ type: 'message', content: ': 7' }), completed()]],
])('%s: the text parts are the reply', async ([id, events]) => {
  expect((await relay(id, eventsOf(events))).turn.reply).toMatchObject({ text: 'ANSWER: 7', finish: 'stop' })
})

test.for([
  [
    'messages',
    message('tool_use', block({ ...use(A), id: 'x', ...SIGNED })),
    { messages: [{ role: 'assistant', content: [{ ...use(A), id: 'x' }] }] },
    ({ messages }) => messages[0].content[0],
  ],
  [
    'responses',
    [done({ ...item(a), call_id: 'x', ...SIGNED }), completed()],
    { input: [{ ...item(a), call_id: 'x' }] },
    ({ input }) => input[0],
  ],
])('%s: what an agent drops of a call goes back to the server', async ([id, events, next, callIn]) => {
  const { server } = await relay(id, eventsOf(events), [{}, next])
  expect(callIn(server.requests[1].body)).toEqual({ ...callIn(next), ...SIGNED })
})

test('chat-loop hands a message back whole, under the names that it came with', async () => {
  const thought = (fields) => delta({ role: 'assistant', channel: 'a', reasoning_details: [{ index: 0, ...fields }] })
  const events = [
    delta({ reasoning: 'so ', content: null }),
    delta({ reasoning: 'so ' }),
    thought({ type: 'reasoning.text', text: 'Op' }),
    thought({ type: 'reasoning.text', text: 'en', signature: 's' }),
    thought({ type: 'reasoning.encrypted', data: 'one' }),
    thought({ type: 'reasoning.encrypted', data: 'two' }),
    piece('open', A, { id: 'x', index: 0, ...SIGNED }),
    piece('open', B, { id: 'x', index: 1 }),
    END,
  ]
  const server = await startModelServer({ respond: (_, turn) => turn === 1 && eventsOf(events) })
  const settings = { baseUrl: server.url, secrets: new Secrets() }
  const job = { prompt: 'Go.', connection: null, model: 'small', settings, signal: new AbortController().signal }
  expect((await withScope((scope) => chatLoop.run({ ...job, scope }))).claim.reply).toBe('ANSWER: OK')
  expect(server.requests[1].body.messages[1]).toEqual({
    role: 'assistant',
    content: '',
    channel: 'a',
    reasoning: 'so so ',
    reasoning_details: [
      { index: 0, type: 'reasoning.text', text: 'Open', signature: 's' },
      { index: 0, type: 'reasoning.encrypted', data: 'one' },
      { index: 0, type: 'reasoning.encrypted', data: 'two' },
    ],
    tool_calls: [
      { id: 'x', type: 'function', function: { name: 'open', arguments: a }, ...SIGNED },
      { id: 'call_1_1', type: 'function', function: { name: 'open', arguments: b } },
    ],
  })
})

const FAILURES = [
  ['harness_error model_unavailable', complaint(529, 'Overloaded', { type: 'overloaded_error' })],
  ['harness_error model_unavailable', complaint(503, 'Loading model')],
  [
    'harness_error model_unavailable',
    eventsOf([{ choices: [], error: { code: 502, message: 'Provider disconnected' } }]),
  ],
  [
    'harness_error rate_limited',
    eventsOf([{ type: 'error', error: { type: 'rate_limit_error', message: 'Slow down' } }]),
  ],
  [
    'harness_error rate_limited',
    complaint(413, 'Request too large for the tokens per minute', { code: 'rate_limit_exceeded' }),
  ],
  [
    'harness_error rate_limited',
    body(429, [{ error: { message: 'You exceeded your current quota', status: 'RESOURCE_EXHAUSTED' } }]),
  ],
  ['harness_error out_of_credit', complaint(429, 'You exceeded your current quota', { code: 'insufficient_quota' })],
  ['harness_error out_of_credit', complaint(400, 'Your credit balance is too low')],
  [
    'harness_error model_error',
    (response) => response.writeHead(413).end('<h1>413 Request Entity Too Large</h1>nginx'),
  ],
  ['harness_error model_error', complaint(500, 'failed to allocate a buffer for this context size')],
  ['harness_error model_error', complaint(400, 'Invalid tool call id: it must have a length of 9')],
  ['harness_error model_error', complaint(400, 'At most 1 image(s) may be provided in one request.')],
  [
    'blocked context_overflow',
    complaint(400, 'input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000'),
  ],
  [
    'blocked context_overflow',
    body(400, [
      { error: { message: 'The input token count (218152) exceeds the maximum number of tokens allowed (65536).' } },
    ]),
  ],
  [
    'blocked context_overflow',
    complaint(400, 'Provider returned error', { metadata: { raw: '{"message":"prompt is too long"}' } }),
  ],
  [
    'blocked context_overflow',
    (response) => response.end('error: {"message":"the request exceeds the available context size"}\n\n'),
  ],
  ['blocked context_overflow', complaint(413, 'Request exceeds the maximum size', { type: 'request_too_large' })],
  ['blocked model_refused', complaint(400, 'The response was filtered', { code: 'content_filter' })],
  ['blocked unsupported', complaint(404, 'No endpoints found that support image input')],
  ['blocked unsupported', complaint(400, "Output of tool call should be 'Input text'")],
  ['blocked image_refused', complaint(400, 'image exceeds 5 MB maximum')],
]

test.for(IDS.flatMap((id) => FAILURES.map((row) => [id, ...row])))(
  '%s: failure %# is %s',
  async ([id, wanted, fault]) => {
    const { stop } = await relay(id, fault)
    expect(`${stop.outcome} ${stop.reason}`).toBe(wanted)
  },
)

test.for([
  ['chat', 'blocked model_refused', [delta({ content: 'ANSWER: 1' }, 'content_filter')]],
  ['chat', 'blocked model_refused', [delta({ refusal: 'No.' }), delta({}, 'stop')]],
  ['chat', 'blocked context_overflow', [delta({ content: 'ANSWER: 1' }, 'model_length')]],
  ['chat', 'blocked malformed_tool_call', [delta({}, 'function_call_filter: MALFORMED_FUNCTION_CALL')]],
  ['chat', 'harness_error model_error', [delta({ content: 'ANSWER: 1' }, 'error')]],
  ['chat', 'harness_error model_error', [delta({ content: 'ANSWER: 1' }, 'abort')]],
  ['chat', 'harness_error model_error', [delta({ content: 'ANSWER: 1' }, 'failed')]],
  ['chat', 'harness_error model_error', [END]],
  ['chat', 'harness_error model_error', [delta({}, 'tool_call')]],
  ['messages', 'blocked model_refused', message('refusal')],
  ['messages', 'blocked context_overflow', message('model_context_window_exceeded')],
  ['messages', 'harness_error model_error', message('tool_use')],
  [
    'responses',
    'blocked model_refused',
    [{ type: 'response.incomplete', response: { incomplete_details: { reason: 'content_filter' } } }],
  ],
  [
    'responses',
    'blocked model_refused',
    [done({ type: 'message', content: [{ type: 'refusal', refusal: 'No.' }] }), completed()],
  ],
  [
    'responses',
    'blocked context_overflow',
    [{ type: 'response.failed', response: { error: { code: 'context_length_exceeded', message: 'Too long' } } }],
  ],
])('%s: ending %# is %s', async ([id, wanted, events]) => {
  const { stop } = await relay(id, eventsOf(events))
  expect(`${stop.outcome} ${stop.reason}`).toBe(wanted)
})

async function stopOnSchema(id, parameters, words) {
  const tools = ['read_mcp_resource', 'mcp__browser__page_look'].flatMap(
    (name) => protocols[id].sample({ tool: { name, parameters } }).tools,
  )
  return (await relay(id, complaint(400, words), [{ tools }], { toolNames: ['page.look'] })).stop
}
const taking = (value, more) => ({ type: 'object', properties: { value }, ...more })

test.for(IDS)("%s: a refused schema names the tool, and is the stack's fault only if it is not valid", async (id) => {
  const [invalid, valid] = [taking({ type: 'text' }), taking({ type: 'array', const: [] })]
  const detail = expect.stringContaining("the stack's tool page.look")
  for (const words of [
    'tools.1.custom.input_schema: JSON schema is invalid',
    "Invalid schema for function 'mcp__browser__page_look': array schema missing items",
    `Unknown name "const" at 'tools[0].function_declarations[1].parameters.properties[1]'`,
    'JSON schema conversion failed',
  ]) {
    expect([await stopOnSchema(id, invalid, words), await stopOnSchema(id, valid, words)]).toEqual([
      { outcome: 'blocked', reason: 'tool_schema_refused', detail },
      { outcome: 'harness_error', reason: 'tool_schema_unsupported', detail },
    ])
  }
  for (const words of ['tools.0.input_schema: invalid', 'tools.1.cache_control: Extra inputs are not permitted'])
    expect(await stopOnSchema(id, invalid, words)).toMatchObject({ outcome: 'harness_error', reason: 'model_error' })
})

test.for([
  ['blocked', {}],
  ['blocked', taking({ type: 'string', required: true })],
  ['blocked', taking({ $ref: '#/$defs/gone' })],
  ['blocked', taking({ items: [{}] })],
  ['harness_error', taking({ items: [{}] }, { $schema: 'http://json-schema.org/draft-07/schema#' })],
  ['harness_error', taking({ type: ['string', 'null'], format: 'uri', pattern: '^\\-$', 'x-hint': 1 })],
])('a cell is %s if the server refuses %j', async ([outcome, parameters]) => {
  expect((await stopOnSchema('chat', parameters, 'tools.1.function.parameters: no')).outcome).toBe(outcome)
})

test('a rate limit inside a stream and a busy server are waited for, and an empty account ends the run', async () => {
  const said = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => said.mockRestore())
  const error = { code: 'rate_limit_exceeded', message: 'Limit reached. Please try again in 11.5s.' }
  const verdicts = []
  for (const fault of [
    eventsOf([{ type: 'response.created' }, { type: 'response.failed', response: { error } }]),
    complaint(529, 'Overloaded'),
    complaint(429, 'Check your plan', { code: 'insufficient_quota' }),
  ]) {
    const { stop, turn } = await relay('responses', fault)
    const endurance = new Endurance()
    const result = { outcome: stop.outcome, outcome_reason: stop.reason, outcome_detail: stop.detail }
    const lines = () => [{ ...turn, fields: {}, kept: 0, added: [] }]
    verdicts.push([endurance.wantsAnother(result, { lines }), endurance.givenUp])
  }
  expect(verdicts).toEqual([
    [true, undefined],
    [true, undefined],
    [false, expect.stringContaining('no credit left')],
  ])
  expect(said.mock.calls.join()).toMatch(/rate-limiting. Waiting 12 s.*busy. Waiting 5 s/)
})

test('a large request reads as JSON.parse reads it, and a message that comes again is not made again', async () => {
  const screenshot = { role: 'user', content: `"é\\${'A'.repeat(1_100_000)}\\` }
  const reader = new RequestReader()
  const read = (request) => reader.read(encodeRequest(request, 'messages'))
  const [first] = (await read({ messages: [screenshot] })).messages
  const property = fc.asyncProperty(fc.array(fc.jsonValue()), fc.jsonValue(), async (more, tools) => {
    const request = JSON.parse(JSON.stringify({ tools, messages: [screenshot, ...more] }))
    const again = await read(request)
    expect(again).toEqual(request)
    expect(again.messages[0]).toBe(first)
  })
  await fc.assert(property, { seed: 5, numRuns: 25 })
  expect(encodeRequest({ messages: [first] }, 'messages')[1]).toBe(encodeRequest({ messages: [first] }, 'messages')[1])
  expect(await reader.read(encodeRequest({ messages: [first] }, 'messages').slice(0, 2))).toBeUndefined()
})

test.for([1, 2, 3, 7])('a large request reads the same in chunks of %i bytes', async (size) => {
  const awkward = ['\\', '\\\\"}', '"]', '', 'é{['].map((text) => ({ text, within: [{ text }] }))
  const request = { padding: 'A'.repeat(1_100_000), messages: [...awkward, 'loose', [{}]], last: { list: awkward } }
  const bytes = Buffer.from(JSON.stringify(request))
  const chunks = [bytes.subarray(0, 1_100_000)]
  for (let at = 1_100_000; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size))
  expect(await new RequestReader().read(chunks)).toEqual(request)
})
