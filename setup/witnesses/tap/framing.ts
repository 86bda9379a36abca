import { createParser } from 'eventsource-parser'
import { messageOf } from '../../base/usage-error.ts'
import { roundMs } from '../../base/clock.ts'
import type { ChunkHeader, Head } from './chunk-log.ts'
import { type Chunk, decodeChunks } from './decoding.ts'
import type { Frame, Sender, TapEvent } from './frames.ts'

const MAX_NOISE_LINES = 1000
/** Looking for one byte is far quicker than for a string, and a flood has millions of lines. */
const QUOTE = 0x22

type Message = Chunk & { cut?: true }

interface Stream {
  head?: Head
  chunks: Record<Sender, Chunk[]>
  events: Extract<ChunkHeader, { event: unknown }>[]
}

/** Cuts the taps' working logs into messages, once the clock has stopped. The result does not depend on chunking. */
export function framesOf(logs: Buffer[], startedAt: number): Frame[] {
  const frames: Frame[] = []
  const connections = new Map<string, string>()
  for (const [id, { head, chunks, events }] of readStreams(logs)) {
    const key = head ? (head.session ?? 'sessionless') : id
    if (!connections.has(key)) connections.set(key, String(connections.size + 1))
    const place = { connection: connections.get(key) ?? '', ...(head && { exchange: id }) }
    const at = (t: number): number => roundMs(t - startedAt)

    for (const from of ['client', 'server', 'stderr'] as const) {
      let noise = 0
      for (const found of head ? bodyOf(chunks[from], from, head) : lines(chunks[from])) {
        const t = at(found.t)
        if ('event' in found) frames.push({ t, ...place, event: found.event })
        else if (mayBeJsonRpc(found.bytes, from) || ++noise <= MAX_NOISE_LINES) {
          const { bytes, cut } = found
          frames.push({ t, ...place, from, bytes: bytes.length, text: bytes.toString(), ...(cut && { cut }) })
        }
      }
      if (noise > MAX_NOISE_LINES) {
        const event = { kind: 'noise-dropped', lines: noise - MAX_NOISE_LINES } as const
        frames.push({ t: at(chunks[from].at(-1)?.t ?? startedAt), ...place, event })
      }
    }
    for (const { t, event } of events) frames.push({ t: at(t), ...place, event })
  }
  return frames.sort((a, b) => a.t - b.t)
}

function mayBeJsonRpc(bytes: Buffer, from: Sender): boolean {
  return from !== 'stderr' && bytes.includes(QUOTE) && (bytes.includes('"id"') || bytes.includes('{"result":'))
}

function readStreams(logs: Buffer[]): Map<string, Stream> {
  const streams = new Map<string, Stream>()
  for (const log of logs) {
    // A tap that was killed may have left half a header, which has no newline.
    for (let offset = 0, end; (end = log.indexOf(0x0a, offset)) >= 0;) {
      const header = JSON.parse(log.toString('utf8', offset, end)) as ChunkHeader
      offset = end + 1
      const stream = streams.get(header.stream) ?? { chunks: { client: [], server: [], stderr: [] }, events: [] }
      streams.set(header.stream, stream)
      if ('head' in header) stream.head = { ...stream.head, ...header.head }
      else if ('event' in header) stream.events.push(header)
      else stream.chunks[header.from].push({ t: header.t, bytes: log.subarray(offset, (offset += header.bytes)) })
    }
  }
  return streams
}

function* bodyOf(chunks: Chunk[], from: Sender, head: Head): Generator<Message | { t: number; event: TapEvent }> {
  const t = chunks.at(-1)?.t
  if (t === undefined) return
  const isAnswer = from === 'server'
  const encoding = isAnswer ? head.encoding : head.requestEncoding
  const isWhole = isAnswer ? head.ending === 'whole' : head.sent
  const unreadable = (what: string): { t: number; event: TapEvent } => ({
    t,
    event: { kind: 'unreadable', detail: `the ${from} sent ${what}` },
  })
  let plain: Chunk[]
  try {
    plain = encoding ? decodeChunks(chunks, encoding) : chunks
  } catch (error) {
    return yield unreadable(`a body as "${encoding}" (${messageOf(error)})`)
  }
  const isEmpty = plain.every(({ bytes }) => bytes.length === 0)
  const isStream = isAnswer && !isEmpty && head.type?.toLowerCase().startsWith('text/event-stream')
  const { messages, rest } = isStream ? serverSentEvents(plain) : { messages: [], rest: whole(plain)[0] }
  yield* messages
  if (!rest) return
  if (!isWhole) yield { ...rest, cut: true }
  // A client drops an event that has no end, so it must not be counted as an answer.
  else if (isStream) yield unreadable('a stream that ends in the middle of an event')
  else yield rest
  if (isAnswer && !isEmpty && head.ending === 'broken')
    yield { t, event: { kind: 'unreachable', detail: 'the connection broke in the middle of a message' } }
}

/** Splits on the byte 0x0A alone: U+2028 is legal inside a message, and a character may straddle chunks. */
function* lines(chunks: Chunk[]): Generator<Message> {
  let pending: Chunk[] = []
  for (const { t, bytes } of chunks) {
    let start = 0
    for (let end; (end = bytes.indexOf(0x0a, start)) >= 0; start = end + 1) {
      const piece = { t, bytes: bytes.subarray(start, end) }
      if (pending.length > 0) yield* whole([...pending, piece])
      else if (end > start) yield piece
      pending = []
    }
    if (start < bytes.length) pending.push({ t, bytes: bytes.subarray(start) })
  }
  for (const rest of whole(pending)) yield { ...rest, cut: true }
}

function whole(chunks: Chunk[]): Chunk[] {
  const last = chunks.at(-1)
  return last ? [{ t: last.t, bytes: Buffer.concat(chunks.map(({ bytes }) => bytes)) }] : []
}

function serverSentEvents(chunks: Chunk[]): { messages: Chunk[]; rest: Chunk | undefined } {
  const messages: Chunk[] = []
  const decoder = new TextDecoder()
  let t = 0
  const parser = createParser({ onEvent: ({ data }) => data && messages.push({ t, bytes: Buffer.from(data) }) })
  for (const chunk of chunks) {
    t = chunk.t
    parser.feed(decoder.decode(chunk.bytes, { stream: true }))
  }
  const finished = messages.length
  parser.feed('\n\n')
  return { messages: messages.slice(0, finished), rest: messages[finished] }
}
