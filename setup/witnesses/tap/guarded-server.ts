import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'

export interface GuardedServer {
  origin: string
  /** Known to the cell's agent alone. */
  token: string
  close(): Promise<void>
}

/** A loopback server that lends out real credentials, and so refuses every caller without this cell's token. */
export async function startGuardedServer(handle: RequestListener): Promise<GuardedServer> {
  const token = randomBytes(24).toString('hex')
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 0, noDelay: true }, (request, response) => {
    if (carries(request, token)) return handle(request, response)
    response.writeHead(403, { 'content-type': 'text/plain' }).end("This port serves one wirebench cell's agent only.")
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    async close() {
      if (!server.listening) return
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}

function carries({ headers }: IncomingMessage, token: string): boolean {
  // Anthropic's SDKs send an API key in a header of its own.
  const given = Buffer.from(headers.authorization ?? `Bearer ${String(headers['x-api-key'])}`)
  const wanted = Buffer.from(`Bearer ${token}`)
  return given.length === wanted.length && timingSafeEqual(given, wanted)
}
