import { createParser } from 'eventsource-parser'
import { LIMITS } from '../../base/limits.ts'
import { isJson, type Json, objectOf, parseJson, stringOf } from '../../base/loose-json.ts'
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
  const parser = createParser({
    onEvent({ event: name, data }) {
      const parsed = parseJson(data)
      const json = isJson(parsed) ? parsed : undefined
      isStream = true
      if (name === 'error' || json?.error || json?.type === 'error') reply.error = complaintIn(data)
      else if (json) protocol.read(json, reply)
      events.push({ name, data, json })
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

/** The message in an error's body, wherever this server puts it. */
function complaintIn(text: string): string {
  const { error, message } = objectOf(parseJson(text))
  const complaint = stringOf(objectOf(error).message) || stringOf(error) || stringOf(message) || text
  return complaint.replaceAll(/\s+/g, ' ').trim().slice(0, SHOWN_LENGTH) || 'an empty body'
}
