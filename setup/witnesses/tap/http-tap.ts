import http, { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http'
import https from 'node:https'
import { urlToHttpOptions } from 'node:url'
import { now } from '../../base/clock.ts'
import type { ChunkLog } from './chunk-log.ts'
import { type GuardedServer, startGuardedServer } from './guarded-server.ts'
import { askOverHttp } from './http-presets.ts'
import { type BodyFilter, filterFor } from './http-surface.ts'
import { type Presets, Presetter } from './presets.ts'
import { changesSurface, shownMessage } from './surface.ts'

const HOP_BY_HOP = new Set(['connection', 'keep-alive', 'transfer-encoding', 'upgrade', 'host', 'authorization'])
const MAX_REDIRECTS = 5

export interface Upstream {
  url: string
  headers?: Record<string, string>
  presets?: Presets
}

interface Exchange {
  stream: string
  request: IncomingMessage
  body: Buffer
  response: ServerResponse
}

/** A reverse proxy for one MCP endpoint, which streams the answers. It logs bodies and the session, and no other header. */
export async function startHttpTap(upstream: Upstream, log: ChunkLog): Promise<GuardedServer> {
  const proxy = new ReverseProxy(upstream, log)
  const server = await startGuardedServer((request, response) => proxy.accept(request, response))
  return {
    ...server,
    async close() {
      proxy.closing = true
      await server.close()
      proxy.agent.destroy()
    },
  }
}

class ReverseProxy {
  readonly agent: http.Agent
  closing = false
  #library: typeof http | typeof https
  #url: URL
  #headers: Upstream['headers']
  #log: ChunkLog
  #presets: Presets | undefined
  #presetters = new Map<string | undefined, Presetter>()
  #exchanges = 0

  constructor({ url, headers, presets }: Upstream, log: ChunkLog) {
    this.#url = new URL(url)
    this.#headers = headers
    this.#log = log
    this.#presets = presets
    this.#library = this.#url.protocol === 'https:' ? https : http
    this.agent = new this.#library.Agent({ keepAlive: true })
  }

  /** A request is one short message, and is kept whole so that a redirect can be followed. */
  accept(request: IncomingMessage, response: ServerResponse): void {
    const stream = String(++this.#exchanges)
    const chunks: Buffer[] = []
    this.#log.head(stream, { session: sessionOf(request), requestEncoding: request.headers['content-encoding'] })
    request.on('data', (bytes: Buffer) => {
      if (this.#log.chunk(stream, 'client', bytes, now())) chunks.push(bytes)
      else response.destroy()
    })
    request.on('end', () => {
      if (response.destroyed) return
      this.#log.head(stream, { sent: true })
      const exchange = { stream, request, body: Buffer.concat(chunks), response }
      if (this.#presets) void this.#sendWith(this.#presets, exchange)
      else this.#send(exchange)
    })
  }

  async #sendWith(presets: Presets, exchange: Exchange): Promise<void> {
    const { stream, request, body, response } = exchange
    const session = sessionOf(request)
    const presetter = this.#presetters.get(session) ?? new Presetter(presets, (event) => this.#log.event(stream, event))
    this.#presetters.set(session, presetter)
    if (presetter.changesSurface) request.headers['accept-encoding'] = 'identity'
    const next = await presetter.pass(
      body.toString(),
      askOverHttp(this.#url, { ...endToEnd(request.headers), ...this.#headers }),
    )
    if (response.destroyed) return
    if (!next) return this.#send(exchange)
    if ('onward' in next) {
      request.headers['content-length'] = String(Buffer.byteLength(next.onward))
      return this.#send({ ...exchange, body: Buffer.from(next.onward) })
    }
    this.#log.head(stream, { type: 'application/json', ending: 'whole' })
    this.#log.chunk(stream, 'server', Buffer.from(next.refusal), now())
    response.writeHead(200, { 'content-type': 'application/json' }).end(next.refusal)
  }

  #send(exchange: Exchange, redirects = 0): void {
    const { request, body, response } = exchange
    const outgoing = this.#library.request({
      ...urlToHttpOptions(this.#url),
      method: request.method,
      headers: { ...endToEnd(request.headers), ...this.#headers },
      agent: this.agent,
    })
    response.on('close', () => response.writableFinished || outgoing.destroy())
    outgoing.on('error', (error) => this.#refuse(exchange, error.message || 'the connection was refused'))
    outgoing.on('response', (answer) => {
      const { statusCode: status = 502, headers } = answer
      if (status >= 300 && status < 400 && headers.location) this.#follow(exchange, answer, redirects)
      else this.#relay(exchange, answer, status)
    })
    outgoing.end(body)
  }

  /** An agent that followed a redirect itself would go round the tap. The stack's headers never go to another origin. */
  #follow(exchange: Exchange, answer: IncomingMessage, redirects: number): void {
    answer.on('error', () => {}).resume()
    const { location = '' } = answer.headers
    const next = URL.parse(location, this.#url.href)
    if (next?.origin !== this.#url.origin || redirects >= MAX_REDIRECTS)
      return this.#refuse(exchange, `it redirects to ${location}. Give the address at which it answers`)
    this.#url = Object.assign(next, { username: this.#url.username, password: this.#url.password })
    this.#send(exchange, redirects + 1)
  }

  #relay({ stream, response }: Exchange, answer: IncomingMessage, status: number): void {
    const { headers } = answer
    const filter = this.#filterFor(stream, headers['content-type'])
    if (filter) delete headers['content-length']
    this.#log.head(stream, {
      session: sessionOf(answer),
      type: headers['content-type'],
      encoding: headers['content-encoding'],
    })
    if (status >= 400) this.#log.event(stream, { kind: 'http-error', status })
    response.writeHead(status, endToEnd(headers))
    // Headers that came with their body leave with it, in one write. Any others must not wait for it.
    setImmediate(() => (answer.readableDidRead && !filter) || response.writableEnded || response.flushHeaders())
    // The log holds every byte up to its limit anyway, so a slow reader needs no back-pressure.
    const pass = (bytes: Buffer): void => {
      if (bytes.length === 0) return
      if (this.#log.chunk(stream, 'server', bytes, now())) response.write(bytes)
      else response.destroy()
    }
    answer.on('data', (bytes: Buffer) => pass(filter?.take(bytes) ?? bytes))
    answer.on('end', () => {
      if (filter) pass(filter.end())
      if (!response.destroyed) this.#log.head(stream, { ending: 'whole' })
      response.end()
    })
    answer.on('error', () => {
      if (!this.closing && !response.destroyed) this.#log.head(stream, { ending: 'broken' })
      response.destroy()
    })
  }

  #filterFor(stream: string, contentType: string | undefined): BodyFilter | undefined {
    const surface = this.#presets
    if (!surface || !changesSurface(surface)) return undefined
    return filterFor(contentType, (text) => shownMessage(text, surface, (event) => this.#log.event(stream, event)))
  }

  #refuse({ stream, response }: Exchange, detail: string): void {
    if (this.closing || response.destroyed) return
    this.#log.event(stream, { kind: 'unreachable', detail })
    if (response.headersSent) response.destroy()
    else response.writeHead(502, { 'content-type': 'text/plain' }).end(`The MCP server did not answer: ${detail}`)
  }
}

function sessionOf(message: IncomingMessage): string | undefined {
  return message.headers['mcp-session-id']?.toString()
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.has(name)))
}
