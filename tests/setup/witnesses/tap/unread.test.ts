import { once } from 'node:events'
import { createServer, request } from 'node:http'
import * as zlib from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { readConversation } from '../../../../setup/witnesses/tap/conversation.ts'
import { failureOf } from '../../../../setup/witnesses/tap/failure.ts'
import { framesOf } from '../../../../setup/witnesses/tap/framing.ts'
import { startTap } from '../../../../setup/witnesses/tap/tap.ts'
import { unreadIn } from '../../../../setup/witnesses/tap/unread.ts'

const CALL = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'read' } })
const result = { content: [{ type: 'text', text: 'The page' }] }
const answer = (id = 1) => JSON.stringify({ result, jsonrpc: '2.0', id })
const HALF = answer().slice(0, 30)
const SSE = { 'content-type': 'text/event-stream' }

/** One call through the real HTTP tap. */
async function exchange(respond, { body = CALL, headers = {} } = {}) {
  const server = createServer((asked, response) => asked.resume().on('end', () => respond(response)))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const tap = await startTap({ url: `http://127.0.0.1:${server.address().port}/` })
  const { url, token } = tap.connection
  const sent = request(url, { method: 'POST', headers: { authorization: `Bearer ${token}`, ...headers } }).end(body)
  sent.on('error', () => {}).on('response', (response) => response.on('error', () => {}).resume())
  await new Promise((resolve) => sent.on('close', resolve))
  await tap.close()
  return tap.frames(0)
}

const record = (header, bytes = '') => [
  Buffer.from(`${JSON.stringify({ t: 0, stream: 's', bytes: Buffer.from(bytes).length, ...header })}\n`),
  Buffer.from(bytes),
]
const framed = (...records) => framesOf([Buffer.concat(records.flat())], 0)
const stdio = (printed) => framed(record({ from: 'client' }, `${CALL}\n`), record({ from: 'server' }, printed))

test.for([
  ['zstd', zlib.zstdCompressSync],
  ['br', zlib.brotliCompressSync],
  ['deflate', zlib.deflateSync],
  ['identity', (text) => text],
  ['gzip, ZSTD', (text) => zlib.zstdCompressSync(zlib.gzipSync(text))],
])('a call and its answer are counted when both are sent as %s', async ([encoding, encode]) => {
  const headers = { 'content-encoding': encoding }
  const frames = await exchange((response) => response.writeHead(200, headers).end(encode(answer())), {
    body: encode(CALL),
    headers,
  })
  expect(readConversation(frames).calls).toMatchObject([{ tool: 'read', result }])
  expect(unreadIn(frames)).toEqual([])
})

const flushed = (create) => async (texts) => {
  const stream = create()
  const pieces = []
  for (const text of texts) {
    stream.write(text)
    await new Promise((resolve) => stream.flush(resolve))
    pieces.push(stream.read())
  }
  return pieces
}

test.for([
  ['gzip', flushed(zlib.createGzip)],
  ['br', flushed(zlib.createBrotliCompress)],
  ['zstd', flushed(zlib.createZstdCompress)],
  ['zstd', (texts) => texts.map((text) => zlib.zstdCompressSync(text))],
])('each event of an open %s stream keeps the time at which it arrived', async ([encoding, encode]) => {
  const pieces = await encode([1, 2, 3].map((id) => `data: ${answer(id)}\n\n`))
  const bytes = pieces.flatMap((piece, index) =>
    [...piece].map((byte) => record({ from: 'server', t: index * 100 }, [byte])),
  )
  const frames = framed(record({ head: { type: 'text/event-stream', encoding } }), ...bytes)
  expect(frames).toMatchObject([1, 2, 3].map((id) => ({ t: (id - 1) * 100, text: answer(id) })))
})

test.for([
  ['an unknown encoding', { 'content-encoding': 'lz4' }, answer(), /"lz4" \(the encoding is unknown/],
  ['a corrupt encoding', { 'content-encoding': 'zstd' }, answer(), /a body as "zstd"/],
  [
    'half of a compressed body',
    { 'content-encoding': 'zstd' },
    zlib.zstdCompressSync(answer()).subarray(0, 20),
    /not JSON/,
  ],
  [
    'half of a compressed stream',
    { ...SSE, 'content-encoding': 'zstd' },
    zlib.zstdCompressSync(`data: ${answer()}\n\n`).subarray(0, 12),
    /not JSON|middle of an event/,
  ],
  ['an encoding that is not declared', {}, zlib.gzipSync(answer()), /not JSON/],
  ['half of a body', {}, HALF, /30 bytes from the server is not JSON/],
  ['an event with no end', SSE, `data: ${answer()}`, /middle of an event/],
])('%s is unread', async ([, headers, body, problem]) => {
  const frames = await exchange((response) => response.writeHead(200, headers).end(body))
  expect(unreadIn(frames)).toEqual([expect.stringMatching(problem)])
})

test("an HTTP error's page is no message", async () => {
  expect(unreadIn(await exchange((response) => response.writeHead(502).end('<h1>Bad gateway')))).toEqual([])
})

test('a server that dies in the middle of a message has crashed', async () => {
  const frames = await exchange((response) =>
    response.writeHead(200, SSE).write(`data: ${HALF}`, () => response.destroy()),
  )
  expect(unreadIn(frames)).toEqual([])
  expect(failureOf(readConversation(frames))).toMatchObject({ reason: 'stack_crashed' })
})

test.for([
  ['half of a message', `${HALF}\n`, 1],
  ['half of a message after a flood of log lines', `${'noise\n'.repeat(2000)}${HALF}\n`, 1],
  ['an answer behind other words', `Loading...${answer()}\n`, 1],
  ['an answer to no request', `${answer(2)}\n`, 1],
  ['an id of another type', `${answer('1')}\n`, 1],
  ['an answer with nothing in it', '{"jsonrpc":"2.0","id":1}\n', 1],
  ['log lines', `Ready\n[info] up\n{"level":30,"id":9}\n{ a: 1 }\nsending ${answer()}\n${answer()}\n`, 0],
  ['a repeated answer', `${answer()}\n${answer()}\n`, 0],
  ['an error with no id', '{"jsonrpc":"2.0","id":null,"error":{"code":-32700}}\n', 0],
  ['a message that was under way when the link closed', HALF, 0],
])('on stdout, %s', ([, printed, unread]) => {
  expect(unreadIn(stdio(printed))).toHaveLength(unread)
})
