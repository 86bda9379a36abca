import {
  base64Of,
  isJson,
  type Json,
  objectOf,
  objectsOf,
  parseJson,
  stringOf,
  textsOf,
} from '../../../base/loose-json.ts'
import { openAiUsage } from './openai-usage.ts'
import { argumentsText, joinPieces, unknownIn } from './pieces.ts'
import { type Finish, type Item, type Protocol, type Reply, SAMPLE_CALL, type ToolCall } from './protocol.ts'

const FINISHES: Record<string, Finish> = {
  length: 'length',
  max_tokens: 'length',
  model_length: 'context',
  model_context_window_exceeded: 'context',
}
const REFUSED = /content_filter|refusal|safety|prohibited_content|recitation/i
const BROKEN_OFF = /error|fail|abort|insufficient_system_resource|malformed_function_call/i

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
  // Agents that speak this are made for all kinds of servers, and read a reply and hand it back by themselves.
  mender: () => (event) => [event],
  handBack: (message) => message,
  read(event, reply) {
    const [choice = {}] = objectsOf(event.choices)
    const delta = deltaOf(event)
    const usage = objectOf(event.usage ?? choice.usage)
    reply.text += stringOf(delta.content)
    for (const { type = 'text', text, thinking } of objectsOf(delta.content)) {
      if (type === 'text' || type === 'output_text') reply.text += stringOf(text)
      else reply.reasoning += textsOf(thinking ?? text).join('')
    }
    reply.reasoning += stringOf(delta.reasoning_content ?? delta.reasoning)
    for (const piece of objectsOf(delta.tool_calls)) addToCall(piece, reply.calls)
    reply.usage = openAiUsage(usage.prompt_tokens, usage.prompt_tokens_details, usage.completion_tokens) ?? reply.usage
    if (delta.refusal) reply.finish = 'refusal'
    if (choice.error) reply.error = JSON.stringify(choice.error)
    else if (choice.finish_reason) finish(stringOf(choice.finish_reason), reply)
  },
  sample({ tool, result, image }) {
    const { id, input } = SAMPLE_CALL
    const call = { id, type: 'function', function: { name: tool.name, arguments: JSON.stringify(input) } }
    const picture = { type: 'image_url', image_url: { url: `data:image/png;base64,${image}` } }
    const answered = [
      { role: 'assistant', content: '', tool_calls: [call] },
      { role: 'tool', tool_call_id: id, content: 'An empty page.' },
      ...(image ? [{ role: 'user', content: [picture] }] : []),
    ]
    return {
      tools: [{ type: 'function', function: tool }],
      messages: [
        { role: 'system', content: 'Be brief.' },
        ...objectsOf(chat.hello.messages),
        ...(result ? answered : []),
      ],
    }
  },
}

/** The piece of the assistant's message that an event holds. Some servers stream the message whole, under its own name. */
export function deltaOf({ choices }: Json): Json {
  const [choice = {}] = objectsOf(choices)
  return objectOf(choice.delta ?? choice.message)
}

function finish(reason: string, reply: Reply): void {
  if (BROKEN_OFF.test(reason)) reply.error = `its reply ended with "${reason}"`
  else if (/^tool_calls?$/.test(reason) && reply.calls.length === 0)
    reply.error = 'it announced a tool call and sent none'
  else if (REFUSED.test(reason)) reply.finish = 'refusal'
  else reply.finish = FINISHES[reason.toLowerCase()] ?? reply.finish ?? 'stop'
}

function addToCall(piece: Json, calls: ToolCall[]): void {
  const { name, arguments: args } = objectOf(piece.function)
  const index = typeof piece.index === 'number' ? piece.index : undefined
  const next: ToolCall = { id: stringOf(piece.id), name: stringOf(name), arguments: argumentsText(args), index }
  const call = continuedBy(next, calls) ?? next
  if (call === next) calls.push(call)
  else call.arguments = call.arguments === '{}' && next.arguments ? next.arguments : call.arguments + next.arguments
  call.id ||= next.id
  call.name ||= next.name
  const { extra } = unknownIn(piece, ['id', 'index', 'type', 'function'])
  if (extra) call.extra = joinPieces(call.extra ?? {}, extra)
}

/** Servers leave out the id or the index, give every call the same one, or repeat the name in every piece. */
function continuedBy({ id, index, name, arguments: args }: ToolCall, calls: ToolCall[]): ToolCall | undefined {
  const placed = calls.filter((call) => index === undefined || call.index === index)
  const call = placed.findLast((candidate) => id !== '' && candidate.id === id) ?? placed.at(-1)
  if (!name) return call ?? (id ? undefined : calls.at(-1))
  if (!call?.name) return call
  const isAnother = name !== call.name || (id !== '' && call.id !== '' && id !== call.id)
  return isAnother || (args !== '' && isJson(parseJson(call.arguments))) ? undefined : call
}
