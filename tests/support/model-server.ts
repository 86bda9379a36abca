// A stand-in model server, for faults and for counting. It answers every request with one line, unless `respond` says otherwise.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { streamOf } from '../../setup/agents/scripted/streams.ts'
import { protocols } from '../../setup/witnesses/gateway/protocols/table.ts'

/** In each protocol's words: 1,000 tokens read, of which 600 from the cache, and 7 written. */
const USAGE = {
  messages: { input_tokens: 300, cache_creation_input_tokens: 100, cache_read_input_tokens: 600, output_tokens: 7 },
  responses: { input_tokens: 1000, input_tokens_details: { cached_tokens: 600 }, output_tokens: 7, total_tokens: 1007 },
  chat: { prompt_tokens: 1000, prompt_tokens_details: { cached_tokens: 600 }, completion_tokens: 7 },
}

/** Things that `respond` can return, besides a move. */
export const faults = {
  status:
    (status, message, headers = {}) =>
    (response) =>
      response.writeHead(status, headers).end(JSON.stringify({ error: { message } })),
  hang: () => {},
  /** All of an answer's text, and then nothing. */
  cut: (response, protocol) => {
    const events = streamOf(protocol, { text: 'ANSWER: OK' }, 1)
      .replace('"stop"', 'null')
      .split(/(?<=\n\n)/)
    response.writeHead(200).end(events.slice(0, { messages: 4, responses: 2, chat: 1 }[protocol]).join(''))
  },
}

/** A stream of just these events. */
export function eventsOf(events) {
  return (response) => response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''))
}

export async function startModelServer({
  token,
  models = ['small'],
  speaks = Object.keys(protocols),
  respond,
  refuse,
} = {}) {
  /** Those of agents, and not the check before a run. */
  const requests = []
  const server = createServer((request, response) => void serve(request, response))
  async function serve(request, response) {
    if (token && request.headers.authorization !== `Bearer ${token}`)
      return faults.status(401, `Wrong key: ${request.headers.authorization}`)(response)
    const [path] = request.url.split('?')
    if (path === '/v1/models') return response.end(JSON.stringify({ data: models.map((id) => ({ id })) }))
    const protocol = speaks.find((id) => path === `/v1${protocols[id].path}`)
    // As LM Studio does.
    if (!protocol) return response.end('{"error":"Unexpected endpoint or method."}')

    const body = await json(request)
    const isCheck = JSON.stringify(body).includes('Say OK.')
    const seen = { protocol, body, url: request.url, headers: request.headers, at: Date.now() }
    if (!isCheck) requests.push(seen)
    // A habit of the server's, which the check meets too.
    const refusal = refuse?.(seen)
    if (refusal) return refusal(response, protocol)
    const move = (!isCheck && (await respond?.(seen, requests.length))) || { text: 'ANSWER: OK' }
    if (typeof move === 'function') return move(response, protocol)
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(streamOf(protocol, move, requests.length, USAGE[protocol]))
  }
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  onTestFinished(close)
  const url = `http://127.0.0.1:${server.address().port}`
  return { url, requests, close, env: { AGENTIC_BASE_URL: url, AGENTIC_MODEL: models[0], AGENTIC_AUTH_TOKEN: token } }
}
