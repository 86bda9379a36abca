import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http'
import https from 'node:https'
import type { Json } from '../../base/loose-json.ts'
import type { Protocol } from './protocols/protocol.ts'

export interface Endpoint {
  /** In any of the spellings that people use. */
  baseUrl: string
  token: string | undefined
}

export interface ModelRequest {
  protocol: Protocol
  body: Json
  headers?: Record<string, string>
  signal: AbortSignal
}

export interface ModelResponse {
  status: number
  headers: IncomingHttpHeaders
  body: AsyncIterable<string> | Iterable<string>
}

/** What stands behind the gateway: a model server, or the scripted model. */
export type Model = (request: ModelRequest) => Promise<ModelResponse>

export function modelAt(endpoint: Endpoint): Model {
  return ({ protocol, body, headers, signal }) =>
    send(endpoint, protocol.path, { body: JSON.stringify(body), headers, signal })
}

/** `path` below the API's root, which is the base URL with `/v1` added unless it names a version itself. */
export function urlOf({ baseUrl }: Endpoint, path: string): URL {
  const url = new URL(baseUrl)
  const root = url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|responses|messages|models)$/, '')
  url.pathname = (/\/v\d\w*(\/openai)?$/.test(root) ? root : `${root}/v1`) + path
  return url
}

/** Not `fetch`, which gives up after five minutes of silence: a local model may read a long prompt for longer. */
export async function send(
  endpoint: Endpoint,
  path: string,
  { body, headers, signal }: { body?: string; headers?: Record<string, string>; signal: AbortSignal },
): Promise<ModelResponse> {
  const url = urlOf(endpoint, path)
  const { token } = endpoint
  const options = {
    method: body === undefined ? 'GET' : 'POST',
    headers: {
      'content-type': 'application/json',
      'anthropic-version': '2023-06-01',
      ...headers,
      ...(token && { authorization: `Bearer ${token}`, 'x-api-key': token }),
    },
  }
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
      const wasStale = request.reusedSocket && error.code === 'ECONNRESET' && !answer && !signal.aborted
      if (wasStale) attempt(resolve, reject)
      else reject(new Error(error.message || error.code, { cause: error }))
    })
    request.end(body)
  })
  return { status: response.statusCode ?? 0, headers: response.headers, body: response.setEncoding('utf8') }
}
