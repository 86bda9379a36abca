import { createParser } from 'eventsource-parser'
import { LIMITS } from '../../base/limits.ts'
import { isJson, type Json, objectOf, objectsOf, parseJson, stringOf } from '../../base/loose-json.ts'
import type { ModelResponse } from './endpoint.ts'
import type { Protocol, Reply } from './protocols/protocol.ts'

const SHOWN_LENGTH = 400

export interface StreamEvent {
  name: string | undefined
  data: string
  /** Unset where the data is not an object, as in `[DONE]`. */
  json: Json | undefined
}

/**
 * Reads a model's response into `reply`, whose `error` is set unless the reply came whole. `onEvents` gets the events of
 * each chunk once `reply` holds them, and never gets an error.
 */
export async function readStream(
  protocol: Protocol,
  { status, body }: ModelResponse,
  reply: Reply,
  onEvents?: (events: StreamEvent[]) => void,
): Promise<void> {
  const events: StreamEvent[] = []
  let [start, length, isStream] = ['', 0, false]
  const mend = protocol.mender()
  const parser = createParser({
    onEvent({ event: name, data }) {
      const json = parseJson(data)
      isStream = true
      const { error, type, response } = objectOf(json)
      if (name === 'error' || error || type === 'error' || objectOf(response).error) reply.error ??= complaintIn(data)
      else if (!isJson(json)) events.push({ name, data, json: undefined })
      else {
        for (const event of mend(json)) {
          protocol.read(event, reply)
          // Claude Code goes by an event's name, which not every server gives.
          events.push({
            name: stringOf(event.type) || name,
            data: event === json ? data : JSON.stringify(event),
            json: event,
          })
        }
      }
    },
    onError({ field, value = '' }) {
      // Older releases of llama.cpp write this in place of `data`.
      if (field === 'error') reply.error ??= complaintIn(value)
    },
  })
  for await (const chunk of body) {
    if (start.length < 10 * SHOWN_LENGTH) start += chunk
    length += chunk.length
    if (length > LIMITS.messageBytes) reply.error = `its reply passed the limit of ${LIMITS.messageBytes} bytes`
    else if (status === 200) parser.feed(chunk)
    if (reply.error !== null) return
    onEvents?.(events.splice(0))
  }
  if (status !== 200) reply.error = `HTTP ${status}: ${complaintIn(start)}`
  else if (!isStream) reply.error = `HTTP 200 with no event stream: ${complaintIn(start)}`
  else if (reply.finish === null) reply.error = 'its stream ended before the reply was whole'
}

export function formatEvent({ name, data }: Pick<StreamEvent, 'name' | 'data'>): string {
  return `${name ? `event: ${name}\n` : ''}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`
}

/** The message in an error's body, wherever this server puts it, and then the codes that tell one failure from another. */
function complaintIn(text: string): string {
  const parsed = parseJson(text)
  // Gemini puts the body in a list.
  const body = objectsOf(parsed)[0] ?? objectOf(parsed)
  const inner = body.error ?? objectOf(body.response).error
  const { message, metadata, code, type, status, param } = isJson(inner) ? inner : body
  // OpenRouter's own message says only that the provider failed.
  const raw = stringOf(objectOf(metadata).raw)
  const words = [stringOf(message) || stringOf(inner) || stringOf(body.message) || text, raw].filter(Boolean).join(': ')
  const codes = [code, type, status, param].flatMap((value) =>
    typeof value === 'number' ? String(value) : (value !== 'error' && stringOf(value)) || [],
  )
  const shown = words.replaceAll(/\s+/g, ' ').trim().slice(0, SHOWN_LENGTH) || 'an empty body'
  return codes.length > 0 ? `${shown} (${[...new Set(codes)].join(', ').slice(0, SHOWN_LENGTH)})` : shown
}
