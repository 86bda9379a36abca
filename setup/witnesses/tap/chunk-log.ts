import { LIMITS } from '../../base/limits.ts'
import { now } from '../../base/clock.ts'
import type { Sender, TapEvent } from './frames.ts'

/** One record of a tap's working log: this header on a line, then `bytes` raw bytes. */
export type ChunkHeader = { t: number; stream: string } & (
  | { from: Sender; bytes: number }
  | { head: Head }
  | { event: TapEvent }
)

/** What is known of an HTTP exchange besides its bodies. It is logged in parts, as it becomes known. */
export interface Head {
  session?: string
  type?: string
  encoding?: string
  requestEncoding?: string
  /** The request's body arrived whole. */
  sent?: true
  /** How the server ended its answer. Unset if the client or the tap left first. */
  ending?: 'whole' | 'broken'
}

/** All that a tap does besides forwarding. */
export class ChunkLog {
  #append: (pieces: Buffer[]) => void
  #total = 0
  #stderr = 0
  #sinceNewline = new Map<string, number>()

  constructor(append: (pieces: Buffer[]) => void) {
    this.#append = append
  }

  /** Returns false once a limit is passed, and the tap must then cut the connection. */
  chunk(stream: string, from: Sender, bytes: Buffer, t: number): boolean {
    if (from === 'stderr' && this.#stderr > LIMITS.stderrBytes) return true
    if (from === 'stderr') this.#stderr += bytes.length
    else if (!this.#withinLimits(stream, from, bytes)) return false
    this.#write({ t, stream, from, bytes: bytes.length }, bytes)
    return true
  }

  head(stream: string, head: Head): void {
    this.#write({ t: now(), stream, head })
  }

  event(stream: string, event: TapEvent): void {
    this.#write({ t: now(), stream, event })
  }

  #withinLimits(stream: string, from: Sender, bytes: Buffer): boolean {
    const newline = bytes.lastIndexOf(0x0a)
    const run = newline < 0 ? (this.#sinceNewline.get(stream + from) ?? 0) + bytes.length : bytes.length - newline
    this.#sinceNewline.set(stream + from, run)
    this.#total += bytes.length
    if (run <= LIMITS.messageBytes && this.#total <= LIMITS.cellBytes) return true
    const detail =
      run > LIMITS.messageBytes
        ? `one message passed the limit of ${LIMITS.messageBytes} bytes`
        : `the cell's traffic passed the limit of ${LIMITS.cellBytes} bytes`
    this.event(stream, { kind: 'limit', detail })
    return false
  }

  #write(header: ChunkHeader, bytes?: Buffer): void {
    const line = Buffer.from(`${JSON.stringify(header)}\n`)
    this.#append(bytes ? [line, bytes] : [line])
  }
}
