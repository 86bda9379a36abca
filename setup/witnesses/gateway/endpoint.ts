import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import type { Json } from '../../base/loose-json.ts'
import type { Incoming, Outgoing } from './exchange.ts'
import type { Protocol } from './protocols/protocol.ts'
import { type Proxy, sendThrough } from './proxy.ts'
import { encodeRequest } from './request-bytes.ts'

export interface Endpoint {
  /** In any of the spellings that people use. */
  baseUrl: string
  token: string | undefined
  /** With names in lower case. They replace any that would be sent otherwise. */
  headers?: Record<string, string>
  proxy?: Proxy
}

export interface ModelRequest {
  protocol: Protocol
  body: Json
  headers?: Record<string, string>
  signal: AbortSignal
}

export type ModelResponse = Incoming

/** What stands behind the gateway: a model server, or the scripted model. */
export type Model = (request: ModelRequest) => Promise<ModelResponse>

export function modelAt(endpoint: Endpoint): Model {
  return ({ protocol, body, headers, signal }) =>
    send(endpoint, protocol.path, { body: encodeRequest(body, protocol.conversation), headers, signal })
}

/** `path` below the API's root, which is the base URL with `/v1` added unless it names a version or an Azure deployment. */
export function urlOf({ baseUrl }: Endpoint, path: string): URL {
  const url = new URL(baseUrl)
  const root = url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|responses|messages|models)$/, '')
  url.pathname = (/\/v\d\w*(\/openai)?$|\/deployments\/[^/]+$/.test(root) ? root : `${root}/v1`) + path
  return url
}

export function send(
  endpoint: Endpoint,
  path: string,
  { body, headers, signal }: Partial<Pick<Outgoing, 'body' | 'headers'>> & Pick<Outgoing, 'signal'>,
): Promise<ModelResponse> {
  const url = urlOf(endpoint, path)
  const { token, proxy } = endpoint
  const outgoing: Outgoing = {
    method: body ? 'POST' : 'GET',
    headers: {
      'content-type': 'application/json',
      'anthropic-version': '2023-06-01',
      ...headers,
      ...(token && { authorization: `Bearer ${token}`, 'x-api-key': token }),
      ...endpoint.headers,
      ...(body && { 'content-length': String(body.reduce((sum, { length }) => sum + length, 0)) }),
    },
    body,
    signal,
  }
  return proxy ? sendThrough(proxy, url, outgoing) : sendDirectly(url, outgoing)
}

/** Not `fetch`, which gives up after five minutes of silence: a local model may read a long prompt for longer. */
async function sendDirectly(url: URL, { body = [], signal, ...options }: Outgoing): Promise<ModelResponse> {
  const response = await new Promise<IncomingMessage>(function attempt(resolve, reject) {
    signal.throwIfAborted()
    const request = (url.protocol === 'https:' ? https : http).request(url, options)
    let answer: IncomingMessage | undefined
    // Node's own `signal` option throws where nothing can catch it, if it aborts just after the last byte.
    const hangUp = (): void => void (answer ?? request).destroy()
    signal.addEventListener('abort', hangUp)
    request.on('close', () => signal.removeEventListener('abort', hangUp))
    request.on('response', (arrived) => resolve((answer = arrived)))
    request.on('error', (error: NodeJS.ErrnoException) => {
      // The server closed an idle connection just as it was taken again, so it never saw this request.
      const wasStale =
        request.reusedSocket && ['ECONNRESET', 'EPIPE'].includes(error.code ?? '') && !answer && !signal.aborted
      if (wasStale) attempt(resolve, reject)
      else reject(new Error(error.message || error.code, { cause: error }))
    })
    for (const piece of body) request.write(piece)
    request.end()
  })
  return { status: response.statusCode ?? 0, headers: response.headers, body: response.setEncoding('utf8') }
}
