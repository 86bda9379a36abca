import type { Json } from '../../../base/loose-json.ts'

export type ProtocolId = 'messages' | 'responses' | 'chat'

/** The same for every protocol. */
export interface Usage {
  /** Excludes `cached`, and includes `cache_write`. */
  input: number
  cached: number
  cache_write: number
  output: number
}

export interface ToolCall {
  id: string
  name: string
  /** JSON, unless the model got it wrong. */
  arguments: string
}

/** A model's reply, as far as its stream has come. */
export interface Reply {
  text: string
  reasoning: string
  calls: ToolCall[]
  usage: Usage | null
  /** Null until the stream says that the reply is whole. */
  finish: 'stop' | 'length' | null
  error: string | null
}

export interface OfferedTool {
  name: string
  description: string
  parameters: Json
}

export interface ToolResult {
  kind: 'result'
  texts: string[]
  /** Base64. */
  images: string[]
  /** Only Anthropic's protocol can say so. */
  isError: boolean
}

/** What a message gives the model to read. */
export type Item =
  | ToolResult
  | { kind: 'text'; role: string; text: string }
  | { kind: 'image'; data: string }
  | { kind: 'call'; name: string; arguments: string }

/** One way to talk to a model server. Pure: the gateway, the scripted model and scoring all read through it. */
export interface Protocol {
  id: ProtocolId
  title: string
  /** Below the API's root. */
  path: string
  /** The field that holds the conversation. */
  conversation: 'messages' | 'input'
  /** The field that limits the reply's length. */
  outputLimit: string
  /** The smallest request, less its model. */
  hello: Json
  /** The request in the plainest form that says the same, which is the form that local servers accept. */
  simplify(request: Json): Json
  /** The text that is sent outside the conversation. */
  preamble(request: Json): string[]
  tools(request: Json): OfferedTool[]
  items(message: Json): Item[]
  /** Whether an event of a stream is one of this protocol's. */
  owns(event: Json): boolean
  read(event: Json, reply: Reply): void
}

export function emptyReply(): Reply {
  return { text: '', reasoning: '', calls: [], usage: null, finish: null, error: null }
}
