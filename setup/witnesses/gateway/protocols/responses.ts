import { base64Of, type Json, objectOf, objectsOf, stringOf, textsOf } from '../../../base/loose-json.ts'
import { openAiUsage } from './openai-usage.ts'
import type { Item, Protocol } from './protocol.ts'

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
    if (type !== 'function_call_output')
      return role ? textsOf(content).map((text) => ({ kind: 'text', role: stringOf(role), text })) : []
    const images = objectsOf(output).flatMap(({ image_url }) => base64Of(image_url) || [])
    return [{ kind: 'result', texts: textsOf(output), images, isError: false }]
  },
  owns: ({ type }) => stringOf(type).startsWith('response.'),
  read(event, reply) {
    const item = objectOf(event.item)
    const response = objectOf(event.response)
    if (event.type === 'response.output_item.done') {
      if (item.type === 'message') reply.text += textsOf(item.content).join('')
      if (item.type === 'reasoning') reply.reasoning += [...textsOf(item.summary), ...textsOf(item.content)].join('')
      if (item.type === 'function_call')
        reply.calls.push({ id: stringOf(item.call_id), name: stringOf(item.name), arguments: stringOf(item.arguments) })
    }
    if (event.type === 'response.failed') reply.error = JSON.stringify(response.error ?? 'the response failed')
    if (event.type !== 'response.completed' && event.type !== 'response.incomplete') return
    const usage = objectOf(response.usage)
    reply.usage = openAiUsage(usage.input_tokens, usage.input_tokens_details, usage.output_tokens)
    reply.finish = event.type === 'response.completed' ? 'stop' : 'length'
  },
}

/** A list of blocks is needed only for images, and not every server reads one. */
function withPlainOutput(item: Json): Json {
  const blocks = objectsOf(item.output)
  const onlyText = blocks.length > 0 && blocks.every(({ type }) => type === 'input_text')
  return onlyText ? { ...item, output: textsOf(blocks).join('\n') } : item
}
