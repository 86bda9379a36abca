export type Sender = 'client' | 'server' | 'stderr'

export type TapEvent =
  | { kind: 'start' }
  /** `early` when the server ended although its client had not asked it to. */
  | { kind: 'exit'; code: number | null; signal: string | null; early: boolean }
  | { kind: 'unreachable' | 'limit'; detail: string }
  /** A body that could not be decoded. Its bytes are not kept, as they could not be redacted. */
  | { kind: 'unreadable'; detail: string }
  | { kind: 'http-error'; status: number }
  | { kind: 'noise-dropped'; lines: number }
  /** A call that the stack's entry asks for. No agent made it or saw its answer. */
  | { kind: 'first-call'; tool: string; arguments: unknown; ms: number; text: string; failure?: string }
  /** The server got these arguments in place of those that the agent sent. */
  | { kind: 'arguments-set'; tool: string; arguments: unknown }
  /** The agent got the server's list without these tools, and with other descriptions of those. */
  | { kind: 'tools-set'; hidden: string[]; reworded: string[] }
  | { kind: 'instructions-set'; changed: boolean }

interface Place {
  /** Milliseconds since the cell began. */
  t: number
  /** One start of a stdio server, or one HTTP session. Ids are unique within it. */
  connection: string
  /** Over HTTP, the request that this belongs to. */
  exchange?: string
}

/** A line of `tap.jsonl`, the same for both taps: a stdio line, an SSE event or an HTTP body, or what befell the link. */
export type Frame = MessageFrame | (Place & { event: TapEvent })

export interface MessageFrame extends Place {
  from: Sender
  /** The size on the wire. `text` may differ: invalid UTF-8 is replaced there, and secrets are redacted. */
  bytes: number
  text: string
  /** The link was closed or lost before the message's end. */
  cut?: true
}
