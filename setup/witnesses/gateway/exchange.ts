import type { IncomingHttpHeaders } from 'node:http'

export interface Outgoing {
  method: 'GET' | 'POST'
  headers: Record<string, string>
  body: Buffer[] | undefined
  signal: AbortSignal
}

export interface Incoming {
  status: number
  headers: IncomingHttpHeaders
  body: AsyncIterable<string> | Iterable<string>
}
