import { createParser } from 'eventsource-parser'
import { type Json, objectOf, objectsOf, parseJson, stringOf } from '../../base/loose-json.ts'
import { messageOf } from '../../base/usage-error.ts'
import type { Ask } from './presets.ts'

/** These describe the one call that the client sent. */
const OF_THE_CALL = /^(content-length|accept-encoding|mcp-name|mcp-param-.*)$/i

/** Makes a first call over HTTP, in the session that these headers of the client's own call name. */
export function askOverHttp(url: URL, given: Record<string, unknown>): Ask {
  return async (request) => {
    const kept = Object.entries(given).filter(([name]) => !OF_THE_CALL.test(name))
    const headers = new Headers(kept.map(([name, value]) => [name, String(value)]))
    if (headers.has('mcp-method')) headers.set('mcp-name', stringOf(objectOf(request.params).name))
    if (url.username && !headers.has('authorization'))
      headers.set(
        'authorization',
        `Basic ${Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64')}`,
      )
    try {
      const init = { method: 'POST', headers, body: JSON.stringify(request), redirect: 'error' } as const
      const response = await fetch(url.origin + url.pathname + url.search, init)
      return (await answerIn(response, request.id)) ?? { error: { message: `HTTP ${response.status}, with no answer` } }
    } catch (error) {
      return { error: { message: messageOf(error) } }
    }
  }
}

async function answerIn(response: Response, id: unknown): Promise<Json | undefined> {
  const find = (text: string): Json | undefined =>
    objectsOf([parseJson(text)].flat()).find((message) => message.id === id && !('method' in message))
  if (!response.headers.get('content-type')?.startsWith('text/event-stream')) return find(await response.text())
  let answer: Json | undefined
  const parser = createParser({ onEvent: ({ data }) => void (answer ??= find(data)) })
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    parser.feed(text)
    if (answer) break
  }
  return answer
}
