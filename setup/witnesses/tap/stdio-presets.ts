import { type Json, objectOf, parseJson } from '../../base/loose-json.ts'
import type { Ask, Presetter } from './presets.ts'

interface Ends {
  toServer(bytes: Buffer | string): void
  toClient(bytes: Buffer): void
}

/** Stands between the stdio tap's log and a server that has presets. The log keeps what the client sent and got. */
export class PresetRelay {
  #presetter: Presetter
  #ends: Ends
  #fromClient: Buffer = Buffer.alloc(0)
  #fromServer: Buffer = Buffer.alloc(0)
  #awaited: { id: unknown; resolve(answer: Json): void } | undefined
  /** Settles when no call is held back. */
  idle: Promise<void> = Promise.resolve()

  constructor(presetter: Presetter, ends: Ends) {
    this.#presetter = presetter
    this.#ends = ends
  }

  /** Only calls wait for the first calls: the server may need the client's answer to a request before it can finish them. */
  fromClient(bytes: Buffer): void {
    const { lines, rest } = linesOf(Buffer.concat([this.#fromClient, bytes]))
    this.#fromClient = rest
    for (const line of lines) {
      const passing = this.#presetter.pass(line.toString(), this.#ask)
      const passed = passing?.then((next) =>
        'onward' in next
          ? this.#ends.toServer(`${next.onward}\n`)
          : this.#ends.toClient(Buffer.from(`${next.refusal}\n`)),
      )
      // A refusal settles at once, while an earlier call may still be held.
      if (passed) this.idle = this.idle.then(() => passed)
      else this.#ends.toServer(line)
    }
  }

  /** The server's bytes as the agent is to see them, and without its answers to the first calls. */
  fromServer(bytes: Buffer): Buffer {
    const { changesSurface } = this.#presetter
    if (!this.#awaited && !changesSurface) return bytes
    const { lines, rest } = linesOf(Buffer.concat([this.#fromServer, bytes]))
    const others = lines.filter((line) => !(this.#awaited && this.#takes(objectOf(parseJson(line.toString())))))
    const shown = changesSurface ? others.map((line) => this.#shown(line)) : others
    const holds = changesSurface || this.#awaited
    this.#fromServer = holds ? rest : Buffer.alloc(0)
    return Buffer.concat(holds ? shown : [...shown, rest])
  }

  #shown(line: Buffer): Buffer {
    const text = this.#presetter.shown(line.toString())
    return text === undefined ? line : Buffer.from(`${text}\n`)
  }

  #takes(message: Json): boolean {
    if (!this.#awaited || message.id !== this.#awaited.id || 'method' in message) return false
    this.#awaited.resolve(message)
    this.#awaited = undefined
    return true
  }

  #ask: Ask = (request) =>
    new Promise((resolve) => {
      this.#awaited = { id: request.id, resolve }
      this.#ends.toServer(`${JSON.stringify(request)}\n`)
    })
}

/** Each line keeps its newline. */
function linesOf(bytes: Buffer): { lines: Buffer[]; rest: Buffer } {
  const lines: Buffer[] = []
  let start = 0
  for (let end; (end = bytes.indexOf(0x0a, start) + 1) > 0; start = end) lines.push(bytes.subarray(start, end))
  return { lines, rest: bytes.subarray(start) }
}
