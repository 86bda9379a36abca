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
  /** The place that a chat stream gave it. */
  index?: number
  /** What else the server put on it, and may want back. */
  extra?: Json
}

/** `length` is the limit of output tokens, and `context` that of the whole conversation. */
export type Finish = 'stop' | 'length' | 'context' | 'refusal'

/** What the preflight sends in place of a cell's conversation. */
export interface Sample {
  tool: OfferedTool
  /** The tool has been called, and has answered. */
  result: boolean
  /** A PNG in that answer, as base64. */
  image?: string
}

/** A model's reply, as far as its stream has come. */
export interface Reply {
  text: string
  reasoning: string
  calls: ToolCall[]
  usage: Usage | null
  /** Null until the stream says that the reply is whole. */
  finish: Finish | null
  error: string | null
}

export interface OfferedTool {
  name: string
  description: string
  parameters: Json
  /** The model reads it only where a result `loads` it, and not at the start. */
  isDeferred?: true
}

export interface ToolResult {
  kind: 'result'
  texts: string[]
  /** Base64. */
  images: string[]
  /** Only Anthropic's protocol can say so. */
  isError: boolean
  /** The deferred tools whose definitions the server puts here. */
  loads?: string[]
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
  /** For one reply: gives each event as the events that the protocol prescribes, which are all that a CLI reads. */
  mender(): (event: Json) => Json[]
  read(event: Json, reply: Reply): void
  /** Puts back on the calls in a message what the agent dropped of them. `extras` is by the id of a call. */
  handBack(message: Json, extras: Map<string, Json>): Json
  /** The fields of a request that hold its prompt, tools and conversation. */
  sample(sample: Sample): Json
}

/** In the form that Mistral's templates want. */
export const SAMPLE_CALL = { id: 'call00001', input: { url: 'about:blank' } }

export function emptyReply(): Reply {
  return { text: '', reasoning: '', calls: [], usage: null, finish: null, error: null }
}
