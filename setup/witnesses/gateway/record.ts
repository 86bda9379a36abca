import { sha256 } from '../../base/hash.ts'
import { isJson, type Json, objectsOf } from '../../base/loose-json.ts'
import type { ProtocolId, Reply } from './protocols/protocol.ts'
import { protocols } from './protocols/table.ts'

/** One request to the model, and its reply. Times are in milliseconds from the agent's start. */
export interface Turn {
  protocol: ProtocolId
  t: number
  first_byte: number | null
  end: number
  status: number | null
  /** How long a failure said to wait. */
  retry_after_ms: number | null
  reply: Reply
}

/**
 * A line of `gateway.jsonl`. Each distinct field or message is a numbered part, written once. A request names its fields'
 * parts, how many messages it `kept` from the start of the request before, and the parts that it `added` after those.
 */
export type RecordLine =
  | { part: number; value: unknown }
  | (Turn & { fields: Record<string, number>; kept: number; added: number[] })

export interface RecordedTurn extends Turn {
  /** The request without its conversation. */
  fields: Json
  /** The whole conversation. A message that an earlier request also held is the same object there. */
  messages: Json[]
  /** The messages beyond the length of the request before. */
  news: Json[]
}

/** Requests as the model got them. It grows with the turns and not with their square, although each repeats the last. */
export class GatewayRecord {
  readonly lines: RecordLine[] = []
  #parts = new Map<string, number>()
  #known = new WeakMap<Json, number>()
  #previous: number[] = []

  add(request: Json, turn: Turn): void {
    const { [protocols[turn.protocol].conversation]: conversation, ...rest } = request
    const fields = Object.fromEntries(Object.entries(rest).map(([name, value]) => [name, this.#part(value)]))
    const messages = objectsOf(conversation).map((message) => this.#part(message))
    const differs = messages.findIndex((part, index) => part !== this.#previous[index])
    const kept = differs < 0 ? messages.length : differs
    this.lines.push({ ...turn, fields, kept, added: messages.slice(kept) })
    this.#previous = messages
  }

  #part(value: unknown): number {
    const known = isJson(value) ? this.#known.get(value) : undefined
    if (known !== undefined) return known
    // Claude Code moves its cache mark to the newest message on every turn, which would make each message two.
    const whole = JSON.stringify(value ?? null)
    const text = whole.replaceAll(/,"cache_control":\{"type":"ephemeral"[^{}]*\}/g, '')
    const key = sha256(text)
    let part = this.#parts.get(key)
    if (part === undefined) {
      this.#parts.set(key, (part = this.#parts.size))
      this.lines.push({ part, value: text === whole ? (value ?? null) : JSON.parse(text) })
    }
    if (isJson(value)) this.#known.set(value, part)
    return part
  }
}

export function readRecord(lines: RecordLine[]): RecordedTurn[] {
  const parts: unknown[] = []
  const turns: RecordedTurn[] = []
  let numbers: number[] = []
  for (const line of lines) {
    if ('part' in line) {
      parts[line.part] = line.value
      continue
    }
    const { fields, kept, added, ...turn } = line
    const { length } = numbers
    numbers = [...numbers.slice(0, kept), ...added]
    const messages = objectsOf(numbers.map((part) => parts[part]))
    turns.push({
      ...turn,
      fields: Object.fromEntries(Object.entries(fields).map(([name, part]) => [name, parts[part]])),
      messages,
      news: messages.slice(length),
    })
  }
  return turns
}
