import { isJson, type Json, numberOf, objectOf, objectsOf, stringOf, textsOf } from '../../../base/loose-json.ts'
import type { Item, Protocol, Reply } from './protocol.ts'

export const messages: Protocol = {
  id: 'messages',
  title: 'Anthropic Messages',
  path: '/messages',
  conversation: 'messages',
  outputLimit: 'max_tokens',
  hello: { messages: [{ role: 'user', content: 'Say OK.' }], max_tokens: 16 },
  simplify: (request) => ({ ...request, messages: withoutSystemRole(objectsOf(request.messages)) }),
  preamble: ({ system }) => textsOf(system),
  tools: ({ tools }) =>
    objectsOf(tools).map((tool) => ({
      name: stringOf(tool.name ?? tool.type),
      description: stringOf(tool.description),
      parameters: objectOf(tool.input_schema),
    })),
  items: ({ role, content }) =>
    blocksOf(content).flatMap((block): Item[] => {
      if (block.type === 'text') return [{ kind: 'text', role: stringOf(role), text: stringOf(block.text) }]
      if (block.type === 'tool_use')
        return [{ kind: 'call', name: stringOf(block.name), arguments: JSON.stringify(block.input ?? {}) }]
      if (block.type !== 'tool_result') return []
      const images = objectsOf(block.content).flatMap(({ source }) => stringOf(objectOf(source).data) || [])
      return [{ kind: 'result', texts: textsOf(block.content), images, isError: block.is_error === true }]
    }),
  owns: ({ type }) => type === 'message_start',
  read(event, reply) {
    const block = objectOf(event.content_block)
    const delta = objectOf(event.delta)
    const call = reply.calls.at(-1)
    if (block.type === 'tool_use')
      reply.calls.push({ id: stringOf(block.id), name: stringOf(block.name), arguments: '' })
    if (call) call.arguments += stringOf(delta.partial_json)
    reply.text += stringOf(block.text) + stringOf(delta.text)
    reply.reasoning += stringOf(delta.thinking)
    readUsage(event.usage ?? objectOf(event.message).usage, reply)
    if (delta.stop_reason === 'max_tokens') reply.finish = 'length'
    else if (delta.stop_reason || event.type === 'message_stop') reply.finish ??= 'stop'
  },
}

/** Claude Code puts system entries inside the conversation. Most chat templates allow one, and only at the start. */
function withoutSystemRole(conversation: Json[]): Json[] {
  const result: Json[] = []
  for (const message of conversation) {
    const last = result.at(-1)
    if (message.role !== 'system') result.push(message)
    else if (last?.role !== 'user') result.push({ role: 'user', content: message.content })
    else result[result.length - 1] = { ...last, content: [...blocksOf(last.content), ...blocksOf(message.content)] }
  }
  return result
}

function blocksOf(content: unknown): Json[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : objectsOf(content)
}

/** Usage comes at the start and again at the end, and each time a field that is given replaces the one before. */
function readUsage(usage: unknown, reply: Reply): void {
  if (!isJson(usage)) return
  const before = reply.usage ?? { input: 0, cached: 0, cache_write: 0, output: 0 }
  const cache_write = numberOf(usage.cache_creation_input_tokens ?? before.cache_write)
  reply.usage = {
    input: numberOf(usage.input_tokens ?? before.input - before.cache_write) + cache_write,
    cached: numberOf(usage.cache_read_input_tokens ?? before.cached),
    cache_write,
    output: numberOf(usage.output_tokens ?? before.output),
  }
}
