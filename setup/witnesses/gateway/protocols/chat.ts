import { base64Of, type Json, objectOf, objectsOf, stringOf, textsOf } from '../../../base/loose-json.ts'
import { openAiUsage } from './openai-usage.ts'
import type { Item, Protocol, ToolCall } from './protocol.ts'

export const chat: Protocol = {
  id: 'chat',
  title: 'OpenAI chat completions',
  path: '/chat/completions',
  conversation: 'messages',
  outputLimit: 'max_tokens',
  hello: { messages: [{ role: 'user', content: 'Say OK.' }] },
  simplify: (request) => request,
  preamble: () => [],
  tools: ({ tools }) =>
    objectsOf(tools).map((tool) => {
      const { name = tool.type, description, parameters } = objectOf(tool.function)
      return { name: stringOf(name), description: stringOf(description), parameters: objectOf(parameters) }
    }),
  items({ role, content, tool_calls }): Item[] {
    if (role === 'tool') return [{ kind: 'result', texts: textsOf(content), images: [], isError: false }]
    const images = objectsOf(content).flatMap(({ image_url }) => base64Of(objectOf(image_url).url) || [])
    return [
      ...textsOf(content).map((text): Item => ({ kind: 'text', role: stringOf(role), text })),
      ...images.map((data): Item => ({ kind: 'image', data })),
      ...objectsOf(tool_calls).map((call): Item => {
        const { name, arguments: args } = objectOf(call.function)
        return { kind: 'call', name: stringOf(name), arguments: stringOf(args) }
      }),
    ]
  },
  owns: ({ choices }) => Array.isArray(choices),
  read(event, reply) {
    const [choice = {}] = objectsOf(event.choices)
    const delta = objectOf(choice.delta)
    const usage = objectOf(event.usage)
    reply.text += stringOf(delta.content)
    reply.reasoning += stringOf(delta.reasoning_content ?? delta.reasoning)
    for (const piece of objectsOf(delta.tool_calls)) addToCall(piece, reply.calls)
    reply.usage = openAiUsage(usage.prompt_tokens, usage.prompt_tokens_details, usage.completion_tokens) ?? reply.usage
    if (choice.finish_reason) reply.finish = choice.finish_reason === 'length' ? 'length' : 'stop'
  },
}

/** Some servers give every call the index 0, so an id counts for more than an index. */
function addToCall({ id, index, function: named }: Json, calls: ToolCall[]): void {
  const { name, arguments: args } = objectOf(named)
  const byIndex = typeof index === 'number' ? calls[index] : calls.at(-1)
  const known = id ? calls.find((call) => call.id === id) : byIndex
  const call = known ?? { id: stringOf(id), name: '', arguments: '' }
  if (!known) calls.push(call)
  call.name ||= stringOf(name)
  call.arguments += stringOf(args)
}
