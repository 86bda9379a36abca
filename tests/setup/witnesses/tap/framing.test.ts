import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { framesOf } from '../../../../setup/witnesses/tap/framing.ts'

const record = (header, bytes) =>
  Buffer.concat([
    Buffer.from(`${JSON.stringify({ t: 0, stream: 's', bytes: bytes?.length, ...header })}\n`),
    bytes ?? Buffer.alloc(0),
  ])
const textsFrom = (records, from) =>
  framesOf([Buffer.concat(records)], 0).flatMap((frame) => (frame.from === from ? frame.text : []))

function cut(bytes, places) {
  const edges = [0, ...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length]
  return edges.slice(1).map((end, index) => bytes.subarray(edges[index], end))
}

const messages = fc.array(
  fc
    .string({ unit: fc.constantFrom('a', 'é', '€', '😀', '\u2028', '\n', '"') })
    .map((text) => JSON.stringify({ id: 1, text })),
  { minLength: 1 },
)
const places = fc.array(fc.nat())

test('stdio messages do not depend on chunking or interleaving', async () => {
  const property = fc.property(
    messages,
    messages,
    places,
    fc.array(fc.boolean(), { minLength: 1 }),
    (sent, answered, cuts, coin) => {
      const chunksOf = (from, lines) =>
        cut(Buffer.from(`${lines.join('\n')}\n`), cuts).map((bytes) => record({ from }, bytes))
      const [a, b] = [chunksOf('client', sent), chunksOf('server', answered)]
      const records = []
      while (a.length > 0 && b.length > 0) records.push((coin[records.length % coin.length] ? a : b).shift())
      records.push(...a, ...b)
      expect([textsFrom(records, 'client'), textsFrom(records, 'server')]).toEqual([sent, answered])
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test('server-sent events do not depend on chunking, and an opening empty event is no message', async () => {
  const property = fc.property(messages, places, fc.constantFrom('\n', '\r\n'), (answered, cuts, newline) => {
    const stream =
      `id: 0\ndata:\n\n: ping\n\n${answered.map((text) => `event: message\ndata: ${text}\n\n`).join('')}`.replaceAll(
        '\n',
        newline,
      )
    const chunks = cut(Buffer.from(stream), cuts).map((bytes) => record({ from: 'server' }, bytes))
    expect(textsFrom([record({ head: { type: 'text/event-stream' } }), ...chunks], 'server')).toEqual(answered)
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test('a compressed body is read', () => {
  const head = record({ head: { type: 'application/json', encoding: 'gzip' } })
  expect(textsFrom([head, record({ from: 'server' }, gzipSync('{"id":1}'))], 'server')).toEqual(['{"id":1}'])
})

test('a log that was cut anywhere still gives every message before the cut', () => {
  const first = record({ from: 'server' }, Buffer.from('{"id":1}\n'))
  const second = record({ from: 'server' }, Buffer.from('{"id":2}\n'))
  for (let length = 0; length < second.length; length++) {
    expect(textsFrom([first, second.subarray(0, length)], 'server')[0]).toBe('{"id":1}')
  }
})

test('a flood of log lines is counted and not kept, and the message after it survives', () => {
  const frames = framesOf([record({ from: 'server' }, Buffer.from(`${'noise\n'.repeat(5000)}{"id":1}\n`))], 0)
  expect(frames).toHaveLength(1002)
  expect(frames.slice(-2)).toMatchObject([{ text: '{"id":1}' }, { event: { kind: 'noise-dropped', lines: 4000 } }])
})
