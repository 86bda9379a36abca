import { isJson, type Json, numberOf, objectOf, objectsOf, stringOf, textsOf } from '../../../base/loose-json.ts'
import { argumentsText, newCallId, unknownIn } from './pieces.ts'
import { type Finish, type Item, type Protocol, type Reply, SAMPLE_CALL } from './protocol.ts'

const FINISHES: Record<string, Finish> = {
  max_tokens: 'length',
  model_context_window_exceeded: 'context',
  refusal: 'refusal',
  content_filter: 'refusal',
}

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
      ...(tool.defer_loading === true && { isDeferred: true }),
    })),
  items: ({ role, content }) =>
    blocksOf(content).flatMap((block): Item[] => {
      if (block.type === 'text') return [{ kind: 'text', role: stringOf(role), text: stringOf(block.text) }]
      if (block.type === 'tool_use')
        return [{ kind: 'call', name: stringOf(block.name), arguments: JSON.stringify(block.input ?? {}) }]
      if (block.type === 'image') return [{ kind: 'image', data: stringOf(objectOf(block.source).data) }]
      if (block.type !== 'tool_result') return []
      const images = objectsOf(block.content).flatMap(({ source }) => stringOf(objectOf(source).data) || [])
      const loads = objectsOf(block.content).flatMap(({ tool_name }) => stringOf(tool_name) || [])
      const result = { texts: textsOf(block.content), images, isError: block.is_error === true }
      return [{ kind: 'result', ...result, ...(loads.length > 0 && { loads }) }]
    }),
  owns: ({ type }) => type === 'message_start',
  mender,
  read(event, reply) {
    const block = objectOf(event.content_block)
    const delta = objectOf(event.delta)
    const call = reply.calls.at(-1)
    if (block.type === 'tool_use')
      reply.calls.push({
        id: stringOf(block.id),
        name: stringOf(block.name),
        arguments: '',
        ...unknownIn(block, ['type', 'id', 'name', 'input']),
      })
    if (call) call.arguments += stringOf(delta.partial_json)
    reply.text += stringOf(block.text) + stringOf(delta.text)
    reply.reasoning += stringOf(delta.thinking)
    readUsage(event.usage ?? objectOf(event.message).usage, reply)
    if (delta.stop_reason === 'tool_use' && !call) reply.error = 'it announced a tool call and sent none'
    else if (delta.stop_reason === 'error') reply.error = 'its reply ended with "error"'
    else if (delta.stop_reason || event.type === 'message_stop')
      reply.finish = FINISHES[stringOf(delta.stop_reason)] ?? reply.finish ?? 'stop'
  },
  handBack(message, extras) {
    const blocks = objectsOf(message.content)
    if (!blocks.some(({ id }) => extras.has(stringOf(id)))) return message
    return { ...message, content: blocks.map((block) => ({ ...extras.get(stringOf(block.id)), ...block })) }
  },
  sample({ tool: { name, description, parameters }, result, image }) {
    const picture = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: image } }
    const content = [{ type: 'text', text: 'An empty page.' }, ...(image ? [picture] : [])]
    const answered = [
      { role: 'assistant', content: [{ type: 'tool_use', name, ...SAMPLE_CALL }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: SAMPLE_CALL.id, content }] },
    ]
    return {
      system: [{ type: 'text', text: 'Be brief.', cache_control: { type: 'ephemeral' } }],
      tools: [{ name, description, input_schema: parameters }],
      messages: [...objectsOf(messages.hello.messages), ...(result ? answered : [])],
    }
  },
}

/** Claude Code needs a usage, an index for each block and an id for each call, and reads a block's content only from its deltas. */
function mender(): (event: Json) => Json[] {
  const places = new Map<unknown, number>()
  let count = 0
  /** What the open block came with. It counts unless deltas follow. */
  let whole: Json | undefined
  return (event) => {
    if (event.type === 'message_start' && !objectOf(event.message).usage)
      return [{ ...event, message: { ...objectOf(event.message), usage: { input_tokens: 0, output_tokens: 0 } } }]
    if (event.type === 'message_delta' && !event.usage) return [{ ...event, usage: {} }]
    if (!stringOf(event.type).startsWith('content_block_')) return [event]
    if (event.type === 'content_block_start') places.set(event.index, count++)
    const index = places.get(event.index) ?? count - 1
    const placed = index === event.index ? event : { ...event, index }
    const [block, delta] = [objectOf(event.content_block), objectOf(event.delta)]

    if (event.type === 'content_block_start') whole = undefined
    if (block.type === 'tool_use') {
      whole = { type: 'input_json_delta', partial_json: argumentsText(block.input) }
      return [{ ...placed, content_block: { ...block, id: stringOf(block.id) || newCallId(), input: {} } }]
    }
    if (block.type === 'text' && block.text) {
      whole = { type: 'text_delta', text: block.text }
      return [{ ...placed, content_block: { ...block, text: '' } }]
    }
    const before = whole && whole.partial_json !== '{}' ? [{ type: 'content_block_delta', index, delta: whole }] : []
    if (event.type === 'content_block_stop' || delta.partial_json || delta.text) whole = undefined
    if (isJson(delta.partial_json))
      return [{ ...placed, delta: { ...delta, partial_json: argumentsText(delta.partial_json) } }]
    // Text goes on from where the block began, and arguments begin again.
    return event.type === 'content_block_stop' || delta.text ? [...before, placed] : [placed]
  }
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
