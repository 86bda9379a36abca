// Each request repeats the whole conversation. Made into one string and parsed on every turn, a hundred screenshots
// would leave gigabytes of garbage, so a message is encoded once and parsed once, and is known again after that.
import { isJson, type Json, parseJson } from '../../base/loose-json.ts'

const [QUOTE, BACKSLASH, OPEN, CLOSE, OPEN_LIST, CLOSE_LIST] = Buffer.from('"\\{}[]')
const COMMA = Buffer.from(',')
const SMALL = 1024 * 1024

const encoded = new WeakMap<Json, Buffer>()

/** The request as JSON, in pieces. A message must not be changed once it has been sent. */
export function encodeRequest(request: Json, conversation: string): Buffer[] {
  const { [conversation]: messages, ...fields } = request
  if (!Array.isArray(messages)) return [bytesOf(request)]
  const opening = JSON.stringify({ ...fields, [conversation]: [] }).slice(0, -']}'.length)
  const pieces = messages.flatMap((message: unknown) => [COMMA, isJson(message) ? once(message) : bytesOf(message)])
  return [Buffer.from(opening), ...pieces.slice(1), Buffer.from(']}')]
}

/** Reads one agent's requests, one at a time. A message that the request before also held is the same object again. */
export class RequestReader {
  #earlier = new Map<number, Json[]>()

  async read(chunks: AsyncIterable<Buffer>): Promise<unknown> {
    const members: unknown[] = []
    const cutter = new Cutter((pieces) => members.push(this.#memberOf(pieces)) - 1)
    const waiting: Buffer[] = []
    let length = 0
    for await (const chunk of chunks) {
      waiting.push(chunk)
      if ((length += chunk.length) >= SMALL) for (const piece of waiting.splice(0)) cutter.feed(piece)
    }
    if (length < SMALL) return parseJson(Buffer.concat(waiting).toString())

    const request = parseJson(Buffer.concat(cutter.outline).toString())
    if (!isJson(request) || !members.every(isJson)) return undefined
    this.#earlier = Map.groupBy(members, (member) => once(member).length)
    const filled = (value: unknown): unknown =>
      Array.isArray(value) ? value.map((item: unknown) => (isJson(item) ? members[Number(item.at)] : item)) : value
    return Object.fromEntries(Object.entries(request).map(([name, value]) => [name, filled(value)]))
  }

  #memberOf(pieces: Buffer[]): unknown {
    const size = pieces.reduce((sum, { length }) => sum + length, 0)
    const known = this.#earlier.get(size)?.find((candidate) => spells(pieces, once(candidate)))
    if (known) return known
    const bytes = Buffer.concat(pieces)
    const member = parseJson(bytes.toString())
    if (isJson(member)) encoded.set(member, bytes)
    return member
  }
}

/** Cuts out, as a request arrives, each object that is a member of a list at its top, and leaves its number in its place. */
class Cutter {
  readonly outline: Buffer[] = []
  #numberOf: (pieces: Buffer[]) => number
  #member: Buffer[] | undefined
  #depth = 0
  #inList = false
  #inString = false
  /** The chunk before ended in the middle of an escape. */
  #escaped = false

  constructor(numberOf: (pieces: Buffer[]) => number) {
    this.#numberOf = numberOf
  }

  feed(chunk: Buffer): void {
    let from = 0
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at]
      if (this.#inString) at = this.#endOfString(chunk, at)
      else if (byte === QUOTE) this.#inString = true
      else if (byte === OPEN || byte === OPEN_LIST) {
        if (++this.#depth === 2) this.#inList = byte === OPEN_LIST
        if (this.#depth !== 3 || !this.#inList || byte !== OPEN) continue
        this.#keep(chunk.subarray(from, (from = at)))
        this.#member = []
      } else if ((byte === CLOSE || byte === CLOSE_LIST) && this.#depth-- === 3 && this.#member) {
        this.#keep(chunk.subarray(from, (from = at + 1)))
        this.outline.push(bytesOf({ at: this.#numberOf(this.#member) }))
        this.#member = undefined
      }
    }
    this.#keep(chunk.subarray(from))
  }

  #keep(piece: Buffer): void {
    if (this.#member) this.#member.push(piece)
    // A copy, as even a comma would hold on to its whole chunk.
    else this.outline.push(Buffer.from(piece))
  }

  /** The place of the closing quote, or the chunk's end if the string goes on. */
  #endOfString(chunk: Buffer, start: number): number {
    const from = start + Number(this.#escaped)
    const isEscaped = (at: number): boolean => {
      let escapes = 0
      while (at - escapes > from && chunk[at - escapes - 1] === BACKSLASH) escapes++
      return escapes % 2 === 1
    }
    let at = chunk.indexOf('"', from)
    while (at >= 0 && isEscaped(at)) at = chunk.indexOf('"', at + 1)
    this.#inString = at < 0
    this.#escaped = at < 0 && isEscaped(chunk.length)
    return at < 0 ? chunk.length : at
  }
}

function spells(pieces: Buffer[], whole: Buffer): boolean {
  let at = 0
  return pieces.every((piece) => piece.equals(whole.subarray(at, (at += piece.length))))
}

function once(message: Json): Buffer {
  const bytes = encoded.get(message) ?? bytesOf(message)
  encoded.set(message, bytes)
  return bytes
}

function bytesOf(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value))
}
