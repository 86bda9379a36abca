import { type Json, objectsOf } from '../../base/loose-json.ts'

/** A change that a server needs in every request. The preflight finds it, and the gateway makes it. */
interface Adjustment {
  id: string
  /** Completes "The server refused …". */
  meaning: string
  /** Whether a complaint asks for it. */
  cue: RegExp
  /** Gives the same object if there is nothing to change. */
  apply(request: Json): Json
}

/** What agents send, and no cell depends on. */
const OPTIONAL_FIELDS = [
  'stream_options',
  'parallel_tool_calls',
  'prompt_cache_key',
  'client_metadata',
  'metadata',
  'context_management',
  'store',
]

/** In the order in which they are tried: a setting of the user's outlasts a default of the agent's. */
const ADJUSTMENTS: Adjustment[] = [
  {
    id: 'max_completion_tokens',
    meaning: '`max_tokens`, so the limit is sent as `max_completion_tokens`',
    cue: /use .?max_completion_tokens|max_tokens.{0,40}(not supported|unsupported)|unsupported.{0,20}max_tokens/i,
    apply(request) {
      const { max_tokens, ...rest } = request
      return max_tokens === undefined ? request : { ...rest, max_completion_tokens: max_tokens }
    },
  },
  {
    ...without('thinking', /thinking/i),
    meaning: "thinking with the run's settings, so the agent's `thinking` is left out",
  },
  { ...without('temperature'), meaning: 'the temperature, so AGENTIC_TEMPERATURE has no effect' },
  {
    id: 'assistant_after_tool',
    meaning: 'an image straight after a result, so a short assistant message goes between them',
    cue: /role .user. after role .tool.|roles must alternate/i,
    apply(request) {
      const messages = objectsOf(request.messages)
      const bridged = messages.flatMap((message, index) =>
        message.role === 'user' && messages[index - 1]?.role === 'tool'
          ? [{ role: 'assistant', content: 'OK.' }, message]
          : [message],
      )
      return bridged.length === messages.length ? request : { ...request, messages: bridged }
    },
  },
  without('include', /encrypted content is not supported|['"`]include['"`]/i),
  without('reasoning', /\breasoning\b|does not support thinking/i),
  without('output_config', /output_config|\beffort\b/i),
  ...OPTIONAL_FIELDS.map((field) => without(field)),
]

export function adjust(request: Json, ids: string[]): Json {
  return ADJUSTMENTS.filter(({ id }) => ids.includes(id)).reduce((sent, adjustment) => adjustment.apply(sent), request)
}

/** The adjustment that a complaint about this request asks for, if any would change it. */
export function adjustmentFor(complaint: string, request: Json): string | undefined {
  return ADJUSTMENTS.find((adjustment) => adjustment.cue.test(complaint) && adjustment.apply(request) !== request)?.id
}

export function meaningOf(id: string): string {
  return ADJUSTMENTS.find((adjustment) => adjustment.id === id)?.meaning ?? id
}

function without(field: string, cue = new RegExp(`\\b${field}\\b`, 'i')): Adjustment {
  return {
    id: `no_${field}`,
    meaning: `\`${field}\`, so that is left out`,
    cue,
    apply(request) {
      const { [field]: value, ...rest } = request
      return value === undefined ? request : rest
    },
  }
}
