import { expect, test } from 'vitest'
import { contentOf, statusOf } from '../../../../setup/witnesses/tap/content.ts'
import { readConversation } from '../../../../setup/witnesses/tap/conversation.ts'
import { failureOf } from '../../../../setup/witnesses/tap/failure.ts'

const frame =
  (from) =>
  (message, place = {}) => {
    const text = typeof message === 'string' ? message : JSON.stringify(message)
    return { connection: '1', from, text, bytes: Buffer.byteLength(text), ...place }
  }
const client = frame('client')
const server = frame('server')
const event = (event, connection = '1') => ({ connection, event })
const call = (id, name = 'look', more = {}) => ({ id, method: 'tools/call', params: { name, arguments: {}, ...more } })
const says = (id, text) => ({ id, result: { content: [{ type: 'text', text }] } })
const read = (...frames) => readConversation(frames.map((each, t) => ({ t, ...each })))
const answers = ({ calls }) => calls.map((each) => contentOf(each.result).texts.join())

test("a server's own request is not taken for an answer, though its id is the same", () => {
  const conversation = read(
    client(call(0)),
    server({ id: 0, method: 'roots/list' }),
    client({ id: 0, result: { roots: [] } }),
    server(says(0, 'page')),
  )
  expect(answers(conversation)).toEqual(['page'])
  expect(conversation.calls[0]).toMatchObject({ sentAt: 0, answeredAt: 3 })
})

test('ids are told apart by type and by connection', () => {
  const second = { connection: '2' }
  const conversation = read(
    client(call(1)),
    client(call('1')),
    client(call(1), second),
    server(says(1, 'other connection'), second),
    server(says('1', 'string')),
    server(says(1, 'number')),
  )
  expect(answers(conversation)).toEqual(['number', 'string', 'other connection'])
})

test('sessionless HTTP clients that share an id get their own answers', () => {
  const [a, b] = [{ exchange: 'a' }, { exchange: 'b' }]
  expect(
    answers(read(client(call(1), a), client(call(1), b), server(says(1, 'A'), a), server(says(1, 'B'), b))),
  ).toEqual(['A', 'B'])
})

test('a batch counts element by element, and log lines are passed over', () => {
  const conversation = read(
    client([call(1), call(2)]),
    server('Listening, "id" 4…'),
    server([says(2, 'two'), says(1, 'one')]),
  )
  expect(answers(conversation)).toEqual(['one', 'two'])
  expect(conversation.calls[0].bytes).toBe(JSON.stringify(says(1, 'one')).length)
})

test('an answer that a resumed stream delivers, and then repeats, counts once', () => {
  const conversation = read(
    client(call(1), { exchange: 'post' }),
    server(says(1, 'page'), { exchange: 'get' }),
    server(says(1, 'page'), { exchange: 'again' }),
  )
  expect(conversation.calls).toMatchObject([{ answeredAt: 1 }])
})

test('an empty cursor is a cursor, and a new listing replaces the old one', () => {
  const list = (id, params) => client({ id, method: 'tools/list', params })
  const pages = [
    list(1),
    server({ id: 1, result: { tools: [{ name: 'a' }], nextCursor: '' } }),
    list(2, { cursor: '' }),
    server({ id: 2, result: { tools: [{ name: 'b' }] } }),
  ]
  expect(read(...pages)).toMatchObject({ tools: [{ name: 'a' }, { name: 'b' }], toolsListedAt: 3 })
  expect(read(...pages, list(3), server({ id: 3, result: { tools: [{ name: 'c' }] } })).tools).toEqual([{ name: 'c' }])
})

test('instructions come from server/discover, or from initialize after a -32601', () => {
  const discover = client({ id: 0, method: 'server/discover' })
  expect(read(discover, server({ id: 0, result: { instructions: 'new' } })).instructions).toBe('new')
  const old = read(
    discover,
    server({ id: 0, error: { code: -32601 } }),
    client({ id: 1, method: 'initialize' }),
    server({ id: 1, result: { instructions: 'old' } }),
  )
  expect(old).toMatchObject({ instructions: 'old', connectedAt: 3, calls: [] })
})

test('input_required repeats one logical call', () => {
  const conversation = read(
    client(call(1)),
    server({ id: 1, result: { resultType: 'input_required', requestState: 's' } }),
    client(call(2, 'look', { requestState: 's', inputResponses: {} })),
    server(says(2, 'page')),
  )
  expect(answers(conversation)).toEqual(['page'])
})

test.for([
  ['tasks/result', { task: { taskId: 't' } }, says(3, 'page')],
  [
    'tasks/get',
    { resultType: 'task', taskId: 't' },
    { id: 3, result: { status: 'completed', result: says(3, 'page').result } },
  ],
])('a payload that arrives in %s belongs to the first call, and polls are not calls', ([method, handle, final]) => {
  const conversation = read(
    client(call(1)),
    server({ id: 1, result: handle }),
    client({ id: 2, method: 'tasks/get', params: { taskId: 't' } }),
    server({ id: 2, result: { status: 'working' } }),
    client({ id: 3, method, params: { taskId: 't' } }),
    server(final),
  )
  expect(answers(conversation)).toEqual(['page'])
  expect(conversation.calls[0].answeredAt).toBe(5)
})

test('each way for a call to end has its own status, and a cancelled call may still be answered', () => {
  const { calls } = read(
    client([call(1), call(2), call(3), call(4)]),
    client({ method: 'notifications/cancelled', params: { requestId: 1 } }),
    server([says(1, 'late'), { id: 2, result: { isError: true, content: [] } }, { id: 3, error: { code: -32602 } }]),
  )
  expect(calls.map(statusOf)).toEqual(['ok', 'tool_error', 'rpc_error', 'unanswered'])
})

test('every kind of content lands in its place', () => {
  const content = [
    { type: 'text', text: 'a' },
    { type: 'resource', resource: { text: 'b' } },
    { type: 'image', data: 'AA==', mimeType: 'image/png' },
    { type: 'resource', resource: { blob: 'BB==', mimeType: 'image/jpeg' } },
    { type: 'resource', resource: { blob: 'CC==', mimeType: 'application/pdf' } },
    { type: 'audio', data: 'DD==', mimeType: 'audio/wav' },
    { type: 'resource_link', uri: 'file:///x', mimeType: 'image/png' },
  ]
  expect(contentOf({ content, structuredContent: { a: 1 } })).toEqual({
    texts: ['a', 'b'],
    images: [
      { data: 'AA==', mimeType: 'image/png' },
      { data: 'BB==', mimeType: 'image/jpeg' },
    ],
    structured: '{"a":1}',
    otherBlocks: 3,
  })
  expect(contentOf({ content: [], structuredContent: { a: 1 } }).texts).toEqual(['{"a":1}'])
})

test('only the last start of a server can have crashed, and only before the answer', () => {
  const start = (connection) => event({ kind: 'start' }, connection)
  const exit = (connection, early) => event({ kind: 'exit', code: 3, signal: null, early }, connection)
  expect(failureOf(read(start('1'), exit('1', true), start('2'), exit('2', false)))).toBeNull()
  const crashed = read(start('1'), frame('stderr')('out of memory'), exit('1', true))
  expect(failureOf(crashed)).toEqual({
    reason: 'stack_crashed',
    detail: 'the server exited with code 3: out of memory',
  })
  expect(failureOf(crashed, 1)).toBeNull()
})
