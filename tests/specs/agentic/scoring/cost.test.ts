import sharp from 'sharp'
import { expect, test } from 'vitest'
import { countTokens } from '../../../../setup/evidence/tokens.ts'
import { GatewayRecord, readRecord } from '../../../../setup/witnesses/gateway/record.ts'
import { readConversation } from '../../../../setup/witnesses/tap/conversation.ts'
import { countPayload } from '../../../../specs/agentic/scoring/payload.ts'
import { countHanded } from '../../../../specs/agentic/scoring/result-tokens.ts'
import { holdsAnswer } from '../../../../specs/agentic/scoring/shown.ts'
import { derivedTokens, gatewayTokens } from '../../../../specs/agentic/scoring/task-tokens.ts'

const size = (text) => countTokens(text).tokens
const text = (value) => ({ type: 'text', text: value })
const PAGE = 'A line of the page. '.repeat(50)

/** Each exchange is a method, its parameters and the answer. */
function heard(...exchanges) {
  const frames = exchanges.flatMap(([method, params, answer], id) =>
    [
      ['client', { id, method, params }],
      ['server', { id, ...answer }],
    ].map(([from, message], half) => ({
      t: id * 2 + half,
      connection: '1',
      from,
      bytes: 1,
      text: JSON.stringify(message),
    })),
  )
  return readConversation(frames)
}
const call = (answer) => ['tools/call', { name: 'look' }, answer]

test('structured content counts in place of a short text', async () => {
  const conversation = heard(call({ result: { content: [text('ok')], structuredContent: { page: PAGE } } }))
  expect((await countHanded(conversation, countTokens)).tokens).toBe(size(JSON.stringify({ page: PAGE })))
  expect((await countPayload(conversation.calls, countTokens)).payload.text_tokens).toBe(1)
})

test('a link counts, and so does its resource once it is read, with the call that gave it', async () => {
  const link = call({ result: { content: [{ type: 'resource_link', uri: 'page://1', name: 'page' }] } })
  const read = ['resources/read', { uri: 'page://1' }, { result: { contents: [{ uri: 'page://1', text: PAGE }] } }]
  const line = size('[Resource link: page] page://1')
  const conversation = heard(link, read, link)
  expect(conversation.calls).toHaveLength(2)
  expect(await countHanded(conversation, countTokens)).toMatchObject({
    tokens: 2 * line + size(PAGE),
    byCall: [line + size(PAGE), line],
  })
})

test("a JSON-RPC error's message counts", async () => {
  expect((await countHanded(heard(call({ error: { code: -32603, message: PAGE } })), countTokens)).tokens).toBe(
    size(PAGE),
  )
})

test.for([
  [1280, 10_000, 17_067, 420],
  [1280, 720, 1229, 1229],
  [3000, 3000, 12_000, 1600],
])(
  'an image of %i by %i keeps its %i image tokens, and is handed over as %i',
  async ([width, height, plain, capped]) => {
    const png = await sharp({ create: { width, height, channels: 3, background: 'red' } })
      .png()
      .toBuffer()
    const conversation = heard(
      call({ result: { content: [{ type: 'image', mimeType: 'image/png', data: png.toString('base64') }] } }),
    )
    expect((await countPayload(conversation.calls, countTokens)).payload.image_tokens).toBe(plain)
    expect(await countHanded(conversation, countTokens)).toMatchObject({ tokens: capped, imageTokens: capped })
  },
)

const byLength = (value) => ({ tokens: value.length, approximate: false })

test('derived task tokens read the schemas and each earlier result again on every turn', () => {
  const tool = { name: 'look', description: 'See', inputSchema: {}, outputSchema: { title: PAGE } }
  const opening = '[{"name":"look","description":"See","parameters":{}}]'.length + 'Be brief'.length + 'Go'.length
  const calls = [0, 1].map(() => ({ tool: 'look', arguments: {} }))
  const stack = { tools_catalog: [tool], server_instructions: 'Be brief' }
  const last = opening + 106 + 16
  expect(derivedTokens({ stack, prompt: 'Go', calls, results: [100, 10] }, byLength)).toEqual({
    task_tokens: opening + (opening + 106) + last,
    fresh_task_tokens: last,
    cached_task_tokens: Math.round(last * 1.25 + (2 * opening + 106) * 0.1),
    task_tokens_basis: 'derived',
  })
})

test('the gateway counts each request whole, and a changed message ends what a cache can reuse', async () => {
  const user = { role: 'user', content: 'x'.repeat(10) }
  const asked = { role: 'assistant', tool_calls: [{ function: { name: 'look', arguments: '{}' } }] }
  const result = (length) => ({ role: 'tool', content: 'y'.repeat(length) })
  const record = new GatewayRecord()
  for (const messages of [[user], [user, asked, result(100)], [user, asked, result(4), asked, result(50)]])
    record.add({ messages }, { protocol: 'chat' })
  expect(await gatewayTokens(readRecord(record.lines), byLength)).toMatchObject({
    task_tokens: 12 + 118 + 78,
    fresh_task_tokens: 12 + 106 + 60,
    task_tokens_basis: 'gateway',
  })
  expect(await gatewayTokens([], byLength)).toMatchObject({ task_tokens: null })
})

test.for([
  [{ integer: 1234 }, 'Total: 1,234 items', true],
  [{ integer: 234 }, 'Total: 1,234 items [ref=e234]', false],
  [{ number: 1234.5 }, 'Preis 1.234,50 €', true],
  [{ text: 'cancelled' }, '- status "Cancelled"', true],
  [{ code: 'AB-12' }, 'Your code is AB-123', false],
  [{ list: ['red', 'blue'] }, 'red and green', false],
  [{ contains_any: ['red', 'blue'] }, 'red and green', true],
  [{ unavailable: true }, 'Forbidden', null],
])("the user's own %j is held by %j: %s", ([wanted, page, held]) => {
  const truth = { rules: [{ kind: 'answer', expect: wanted }] }
  expect(holdsAnswer([page], truth, true)).toBe(held)
  expect(holdsAnswer([page], truth, false)).toBeNull()
})
