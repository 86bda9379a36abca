import {
  base64Of,
  isJson,
  type Json,
  numberOf,
  objectOf,
  objectsOf,
  stringOf,
  textsOf,
} from '../../../base/loose-json.ts'
import { openAiUsage } from './openai-usage.ts'
import { argumentsText, newCallId, unknownIn } from './pieces.ts'
import { type Finish, type Item, type Protocol, SAMPLE_CALL } from './protocol.ts'

const CALL_FIELDS = ['type', 'id', 'call_id', 'name', 'namespace', 'arguments', 'status']
const ENDINGS = ['response.completed', 'response.incomplete']

export const responses: Protocol = {
  id: 'responses',
  title: 'OpenAI Responses',
  path: '/responses',
  conversation: 'input',
  outputLimit: 'max_output_tokens',
  hello: { input: [{ type: 'message', role: 'user', content: [{ type: 'input_text', text: 'Say OK.' }] }] },
  simplify(request) {
    const input = objectsOf(request.input)
    // Most chat templates allow one system message, and know no "developer".
    const start = input.findIndex(({ role }) => role !== 'developer' && role !== 'system')
    const opening = input.splice(0, Math.max(0, start)).flatMap(({ content }) => textsOf(content))
    const instructions = [...opening, stringOf(request.instructions)].filter(Boolean).join('\n\n')
    return { ...request, ...(instructions && { instructions }), input: input.map(withPlainOutput) }
  },
  preamble: ({ instructions }) => textsOf(instructions),
  tools: ({ tools }) =>
    objectsOf(tools).map((tool) => ({
      name: stringOf(tool.name ?? tool.type),
      description: stringOf(tool.description),
      parameters: objectOf(tool.parameters),
    })),
  items({ type, role, content, output, name, arguments: args }): Item[] {
    if (type === 'function_call') return [{ kind: 'call', name: stringOf(name), arguments: stringOf(args) }]
    const images = objectsOf(output ?? content).flatMap(({ image_url }) => base64Of(image_url) || [])
    if (type === 'function_call_output') return [{ kind: 'result', texts: textsOf(output), images, isError: false }]
    const texts = role ? textsOf(content) : []
    return [
      ...texts.map((text): Item => ({ kind: 'text', role: stringOf(role), text })),
      ...images.map((data): Item => ({ kind: 'image', data })),
    ]
  },
  owns: ({ type }) => stringOf(type).startsWith('response.'),
  mender,
  read(event, reply) {
    const item = objectOf(event.item)
    const response = objectOf(event.response)
    if (event.type === 'response.output_item.done') {
      if (item.type === 'message') reply.text += textsOf(item.content).join('')
      if (objectsOf(item.content).some(({ type }) => type === 'refusal')) reply.finish = 'refusal'
      if (item.type === 'reasoning') reply.reasoning += [...textsOf(item.summary), ...textsOf(item.content)].join('')
      if (item.type === 'function_call')
        reply.calls.push({
          id: stringOf(item.call_id),
          name: stringOf(item.name),
          arguments: stringOf(item.arguments),
          ...unknownIn(item, CALL_FIELDS),
        })
    }
    if (event.type === 'response.failed' || response.status === 'failed') reply.error = 'the response failed'
    if (!ENDINGS.includes(stringOf(event.type))) return
    const usage = objectOf(response.usage)
    reply.usage = openAiUsage(usage.input_tokens, usage.input_tokens_details, usage.output_tokens)
    reply.finish ??= event.type === 'response.completed' && response.status !== 'incomplete' ? 'stop' : whyCut(response)
  },
  handBack(item, extras) {
    const extra = item.type === 'function_call' && extras.get(stringOf(item.call_id))
    return extra ? { ...extra, ...item } : item
  },
  sample({ tool, result, image }) {
    const { id: call_id, input } = SAMPLE_CALL
    const text = 'An empty page.'
    const blocks = [
      { type: 'input_text', text },
      { type: 'input_image', image_url: `data:image/png;base64,${image}` },
    ]
    const answered = [
      { type: 'function_call', call_id, name: tool.name, arguments: JSON.stringify(input) },
      { type: 'function_call_output', call_id, output: image ? blocks : text },
    ]
    return {
      instructions: 'Be brief.',
      tools: [{ type: 'function', ...tool, strict: false }],
      input: [...objectsOf(responses.hello.input), ...(result ? answered : [])],
    }
  },
}

function whyCut({ incomplete_details }: Json): Finish {
  const reason = stringOf(objectOf(incomplete_details).reason)
  if (reason === 'content_filter') return 'refusal'
  return reason.includes('context') ? 'context' : 'length'
}

/** Codex reads only finished items, passes over one that is not as prescribed without a word, and fails on a usage with no total. */
function mender(): (event: Json) => Json[] {
  const finished = new Set<unknown>()
  return (event) => {
    if (event.type === 'response.output_item.done') {
      finished.add(objectOf(event.item).type)
      return [{ ...event, item: mendItem(objectOf(event.item)) }]
    }
    if (!ENDINGS.includes(stringOf(event.type))) return [event]
    const response = objectOf(event.response)
    const { usage } = response
    const unsent = objectsOf(response.output).filter(({ type }) => !finished.has(type))
    const total = isJson(usage) && {
      total_tokens: numberOf(usage.input_tokens) + numberOf(usage.output_tokens),
      ...usage,
    }
    return [
      ...unsent.map((item) => ({ type: 'response.output_item.done', item: mendItem(item) })),
      { ...event, response: { id: 'response', ...response, ...(total && { usage: total }) } },
    ]
  }
}

function mendItem(item: Json): Json {
  if (item.type === 'function_call')
    return { ...item, call_id: stringOf(item.call_id) || newCallId(), arguments: argumentsText(item.arguments) }
  if (item.type !== 'message') return item
  const parts = typeof item.content === 'string' ? [{ type: 'text', text: item.content }] : objectsOf(item.content)
  const content = parts
    .filter(({ type }) => !/reasoning|thinking/.test(stringOf(type)))
    .map((part) => (part.type === 'text' ? { ...part, type: 'output_text' } : part))
  return { role: 'assistant', ...item, content }
}

/** A list of blocks is needed only for images, and not every server reads one. */
function withPlainOutput(item: Json): Json {
  const blocks = objectsOf(item.output)
  const onlyText = blocks.length > 0 && blocks.every(({ type }) => type === 'input_text')
  return onlyText ? { ...item, output: textsOf(blocks).join('\n') } : item
}
