import type { ProtocolId } from '../../witnesses/gateway/protocols/protocol.ts'
import { formatEvent } from '../../witnesses/gateway/stream.ts'
import type { Json } from '../../base/loose-json.ts'

/** What a model does in one turn: call a tool, or answer. */
export type Move = { name: string; args: Json } | { text: string }

/** A move as a model server would stream it. `usage` is in the protocol's own form. */
export function streamOf(protocol: ProtocolId, move: Move, turn: number, usage?: Json): string {
  const events = EVENTS[protocol](move, turn, usage)
  const stream = events.map((event) => formatEvent({ name: event.type, data: JSON.stringify(event) })).join('')
  return protocol === 'chat' ? stream + formatEvent({ name: undefined, data: '[DONE]' }) : stream
}

const EVENTS: Record<ProtocolId, (move: Move, turn: number, usage: Json | undefined) => (Json & { type?: string })[]> =
  {
    // Claude Code fails on a message with no usage.
    messages(move, turn, usage = { input_tokens: 0, output_tokens: 0 }) {
      const [content_block, delta, stop_reason] =
        'text' in move
          ? [{ type: 'text', text: '' }, { type: 'text_delta', text: move.text }, 'end_turn']
          : [
              { type: 'tool_use', id: `call_${turn}`, name: move.name, input: {} },
              { type: 'input_json_delta', partial_json: JSON.stringify(move.args) },
              'tool_use',
            ]
      const message = { id: `msg_${turn}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage }
      return [
        { type: 'message_start', message },
        { type: 'content_block_start', index: 0, content_block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
        { type: 'message_stop' },
      ]
    },

    responses(move, turn, usage) {
      const item =
        'text' in move
          ? { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: move.text }] }
          : { type: 'function_call', call_id: `call_${turn}`, name: move.name, arguments: JSON.stringify(move.args) }
      const id = `resp_${turn}`
      return [
        { type: 'response.created', response: { id } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id, output: [item], usage } },
      ]
    },

    chat(move, turn, usage) {
      if ('text' in move) return [{ choices: [{ delta: { content: move.text }, finish_reason: 'stop' }], usage }]
      const called = { name: move.name, arguments: JSON.stringify(move.args) }
      const tool_calls = [{ index: 0, id: `call_${turn}`, type: 'function', function: called }]
      return [{ choices: [{ delta: { tool_calls }, finish_reason: 'tool_calls' }], usage }]
    },
  }
