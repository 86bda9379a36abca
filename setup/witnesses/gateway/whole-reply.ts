// Most SDKs ask for a reply in one piece. The server is still asked for a stream, which is what the preflight tried and what
// shows whether a slow server is alive, and the reply is put together here.
import { type Json, numberOf, objectOf, objectsOf, parseJson, stringOf } from '../../base/loose-json.ts'
import { deltaOf } from './protocols/chat.ts'
import { joinPieces, newCallId } from './protocols/pieces.ts'
import type { Protocol, ProtocolId, Reply } from './protocols/protocol.ts'

/** Any client's request, in the form that the record reads and that has the server count its tokens. */
export function asStream({ id }: Protocol, request: Json): Json {
  const { input } = request
  return {
    ...request,
    ...(typeof input === 'string' && { input: [{ role: 'user', content: input }] }),
    stream: true,
    ...(id === 'chat' && { stream_options: { include_usage: true } }),
  }
}

/** The body that the server would have sent, from the events of its stream and what was read of them. */
export const wholeReply: Record<ProtocolId, (events: Json[], reply: Reply) => Json> = {
  chat(events, { text, calls, finish }) {
    const pieces = events.map((event) => ({ ...deltaOf(event), content: null, tool_calls: null, index: null }))
    const tool_calls = calls.map(({ id, name, arguments: args, extra }) => ({
      ...extra,
      id: id || newCallId(),
      type: 'function',
      function: { name, arguments: args || '{}' },
    }))
    const asks = calls.length > 0
    const message = {
      ...pieces.reduce<Json>(joinPieces, {}),
      role: 'assistant',
      content: asks && !text ? null : text,
      ...(asks && { tool_calls }),
    }
    const usages = events.flatMap(({ usage, choices }) => usage ?? objectsOf(choices)[0]?.usage ?? [])
    return {
      id: 'completion',
      created: 0,
      model: '',
      ...events[0],
      object: 'chat.completion',
      choices: [{ index: 0, message, finish_reason: finish === 'length' ? 'length' : asks ? 'tool_calls' : 'stop' }],
      usage: usages.at(-1),
    }
  },

  responses(events) {
    const output = events.flatMap(({ type, item }) => (type === 'response.output_item.done' ? [item] : []))
    const { response } = events.findLast((event) => event.response) ?? {}
    return { object: 'response', status: 'completed', ...objectOf(response), output }
  },

  messages(events) {
    let message: Json = {}
    const blocks: Json[] = []
    for (const event of events) {
      const { type: _type, ...delta } = objectOf(event.delta)
      const index = numberOf(event.index)
      const usage = { ...objectOf(message.usage), ...joinPieces({}, objectOf(event.usage)) }
      if (event.type === 'message_start') message = objectOf(event.message)
      if (event.type === 'message_delta') message = { ...message, ...delta, usage }
      if (event.type === 'content_block_start') blocks[index] = objectOf(event.content_block)
      if (event.type === 'content_block_delta') blocks[index] = appended(blocks[index] ?? {}, delta)
    }
    const content = blocks.map(({ partial_json: args, ...block }) =>
      args ? { ...block, input: parseJson(stringOf(args)) ?? {} } : block,
    )
    return { ...message, content }
  },
}

function appended(block: Json, delta: Json): Json {
  const texts = Object.entries(delta).filter(([, piece]) => typeof piece === 'string')
  return {
    ...block,
    ...Object.fromEntries(texts.map(([name, piece]) => [name, stringOf(block[name]) + stringOf(piece)])),
  }
}
