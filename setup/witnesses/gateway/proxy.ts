import { Readable } from 'node:stream'
import { unescape } from 'node:querystring'
import type { Dispatcher } from 'undici'
import type { Incoming, Outgoing } from './exchange.ts'

export interface Proxy {
  url: string
  /** The hosts that are reached without it, as `NO_PROXY` lists them. */
  except: string
}

const THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/

const dispatchers = new Map<string, Dispatcher>()

/** The proxy that the usual variables name for this server. A proxy's `localhost` is not ours, so that never has one. */
export function proxyFor(baseUrl: string, variables: Record<string, string | undefined>): Proxy | undefined {
  const { protocol, hostname } = new URL(baseUrl)
  const read = (name: string): string => variables[name] || variables[name.toUpperCase()] || ''
  const url = read(protocol === 'https:' ? 'https_proxy' : 'http_proxy')
  if (!url || THIS_MACHINE.test(hostname)) return undefined
  return { url: url.includes('://') ? url : `http://${url}`, except: read('no_proxy') }
}

export async function sendThrough(
  proxy: Proxy,
  url: URL,
  { method, headers, body, signal }: Outgoing,
): Promise<Incoming> {
  const { EnvHttpProxyAgent, request } = await import('undici')
  const key = JSON.stringify(proxy)
  const dispatcher =
    dispatchers.get(key) ??
    // Most proxies open a tunnel to port 443 only, so a plain request is handed to them as it is.
    new EnvHttpProxyAgent({ httpProxy: proxy.url, httpsProxy: proxy.url, noProxy: proxy.except, proxyTunnel: false })
  dispatchers.set(key, dispatcher)
  const login = url.username && Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64')
  const answer = await request(url, {
    dispatcher,
    method,
    headers: { ...(login && { authorization: `Basic ${login}` }), ...headers },
    body: body && Readable.from(body),
    signal,
    // A local model may read a long prompt for many minutes, and the cell has its own deadline.
    headersTimeout: 0,
    bodyTimeout: 0,
  })
  return { status: answer.statusCode, headers: answer.headers, body: decoded(answer.body) }
}

async function* decoded(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new TextDecoder()
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true })
}
