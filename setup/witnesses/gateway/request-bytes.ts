// Each request repeats the whole conversation. Made into one string and parsed on every turn, a hundred screenshots
// would leave gigabytes of garbage, so a message is encoded once and parsed once, and is known again after that.
import { isJson, type Json, parseJson } from '../../base/loose-json.ts'

const [QUOTE, BACKSLASH, OPEN, CLOSE, OPEN_LIST, CLOSE_LIST] = Buffer.from('"\\{}[]')
const SMALL = 1024 * 1024

const encoded = new WeakMap<Json, Buffer>()

/** The request as JSON, in pieces. A message must not be changed once it has been sent. */
export function encodeRequest(request: Json, conversation: string): Buffer[] {
  const { [conversation]: messages, ...fields } = request
  if (!Array.isArray(messages)) return [bytesOf(request)]
  const opening = JSON.stringify({ ...fields, [conversation]: [] }).slice(0, -']}'.length)
  const comma = Buffer.from(',')
  const pieces = messages.flatMap((message: unknown) => [comma, isJson(message) ? once(message) : bytesOf(message)])
  return [Buffer.from(opening), ...pieces.slice(1), Buffer.from(']}')]
}

/** Reads one agent's requests, one at a time. A message that the request before also held is the same object again. */
export class RequestReader {
  #space = Buffer.alloc(0)
  #earlier = new Map<number, Json[]>()

  async read(chunks: AsyncIterable<Buffer>): Promise<unknown> {
    let length = 0
    for await (const chunk of chunks) {
      if (length + chunk.length > this.#space.length)
        this.#space = Buffer.concat([this.#space.subarray(0, length)], Math.ceil(1.5 * (length + chunk.length)))
      length += chunk.copy(this.#space, length)
    }
    const bytes = this.#space.subarray(0, length)
    return length < SMALL ? parseJson(bytes.toString()) : this.#parse(bytes)
  }

  #parse(bytes: Buffer): unknown {
    const members: Json[] = []
    let [outline, from] = ['', 0]
    for (const [start, end] of membersOfLists(bytes)) {
      const piece = bytes.subarray(start, end)
      const known = this.#earlier.get(piece.length)?.find((candidate) => once(candidate).equals(piece))
      const member = known ?? parseJson(piece.toString())
      if (!isJson(member)) return undefined
      if (!known) encoded.set(member, Buffer.from(piece))
      outline += `${bytes.toString('utf8', from, start)}{"at":${members.push(member) - 1}}`
      from = end
    }
    this.#earlier = Map.groupBy(members, (member) => once(member).length)
    const request = parseJson(outline + bytes.toString('utf8', from))
    if (!isJson(request)) return undefined
    const filled = (value: unknown): unknown =>
      Array.isArray(value) ? value.map((item: unknown) => (isJson(item) ? members[Number(item.at)] : item)) : value
    return Object.fromEntries(Object.entries(request).map(([name, value]) => [name, filled(value)]))
  }
}

/** Where each object lies that is a member of a list at the top of the request. */
function* membersOfLists(bytes: Buffer): Generator<[start: number, end: number]> {
  let [depth, start, inList] = [0, 0, false]
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]
    if (byte === QUOTE) at = endOfString(bytes, at)
    else if (byte === OPEN || byte === OPEN_LIST) {
      if (++depth === 2) inList = byte === OPEN_LIST
      if (depth === 3) start = at
    } else if ((byte === CLOSE || byte === CLOSE_LIST) && depth-- === 3 && inList && byte === CLOSE)
      yield [start, at + 1]
  }
}

function endOfString(bytes: Buffer, start: number): number {
  for (let at = bytes.indexOf('"', start + 1); at >= 0; at = bytes.indexOf('"', at + 1)) {
    let escapes = 0
    while (bytes[at - escapes - 1] === BACKSLASH) escapes++
    if (escapes % 2 === 0) return at
  }
  return bytes.length
}

function once(message: Json): Buffer {
  const bytes = encoded.get(message) ?? bytesOf(message)
  encoded.set(message, bytes)
  return bytes
}

function bytesOf(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value))
}
