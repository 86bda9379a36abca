import { isJson, type Json, objectOf, objectsOf, parseJson } from '../../base/loose-json.ts'
import type { Frame, TapEvent } from './frames.ts'

/** One logical tool call, however many messages carried it. */
export interface Call {
  tool: string
  arguments: unknown
  sentAt: number
  answeredAt: number | null
  result: Json | null
  /** A JSON-RPC error, which is not the same failure as `result.isError`. */
  error: Json | null
  /** The size of the answer on the wire. */
  bytes: number
}

export interface Conversation {
  calls: Call[]
  /** Requests for a resource, which are no tool calls. `tool` holds the address. */
  reads: Call[]
  tools: Json[]
  toolsListedAt: number | null
  connectedAt: number | null
  server: Json | null
  instructions: string | null
  events: (TapEvent & { t: number; connection: string })[]
  stderr: string
}

interface Pending {
  method: string
  params: Json
  exchange: string | undefined
  call: Call | undefined
}

/** Pairs the client's requests with the server's answers. Pure, and the same for both taps. */
export function readConversation(frames: Frame[]): Conversation {
  const reader = new Reader()
  for (const frame of frames) reader.read(frame)
  return reader.conversation
}

class Reader {
  conversation: Conversation = {
    calls: [],
    reads: [],
    tools: [],
    toolsListedAt: null,
    connectedAt: null,
    server: null,
    instructions: null,
    events: [],
    stderr: '',
  }
  // Only the client's requests are kept, so a server's own request with the same id cannot be taken for one.
  #pending = new Map<string, Pending[]>()
  #tasks = new Map<string, Call>()
  #awaitingInput = new Set<Call>()

  read(frame: Frame): void {
    if ('event' in frame) {
      this.conversation.events.push({ ...frame.event, t: frame.t, connection: frame.connection })
    } else if (frame.from === 'stderr') {
      this.conversation.stderr += `${frame.text}\n`
    } else {
      const messages = parseMessages(frame.text)
      for (const message of messages) {
        const key = JSON.stringify([frame.connection, message.id])
        const bytes = messages.length === 1 ? frame.bytes : Buffer.byteLength(JSON.stringify(message))
        if (frame.from === 'client' && typeof message.method === 'string')
          this.#request(key, message.method, message, frame)
        if (frame.from === 'server' && !('method' in message) && ('result' in message || 'error' in message))
          this.#response(key, message, frame, bytes)
      }
    }
  }

  #request(key: string, method: string, message: Json, { t, exchange }: Frame): void {
    const params = objectOf(message.params)
    let call: Call | undefined
    if (method === 'tools/call') call = this.#continued(params) ?? this.#begin('calls', params, t)
    if (method === 'resources/read') call = this.#begin('reads', { name: params.uri }, t)
    if (method === 'tasks/get' || method === 'tasks/result') call = this.#tasks.get(String(params.taskId))
    this.#pending.set(key, [...(this.#pending.get(key) ?? []), { method, params, exchange, call }])
  }

  #begin(list: 'calls' | 'reads', params: Json, sentAt: number): Call {
    const unanswered = { answeredAt: null, result: null, error: null, bytes: 0 }
    const call = { tool: String(params.name), arguments: params.arguments ?? {}, sentAt, ...unanswered }
    this.conversation[list].push(call)
    return call
  }

  /** After `input_required`, the client repeats one logical call under a new id. */
  #continued(params: Json): Call | undefined {
    if (!('inputResponses' in params || 'requestState' in params)) return undefined
    const call = [...this.#awaitingInput].find(({ tool }) => tool === params.name)
    if (call) this.#awaitingInput.delete(call)
    return call
  }

  #response(key: string, message: Json, { t, exchange }: Frame, bytes: number): void {
    const waiting = this.#pending.get(key) ?? []
    // Sessionless HTTP clients may share an id. An answer that a resumed stream repeats finds nothing left here.
    const [request] = waiting.splice(
      waiting.findIndex((candidate) => candidate.exchange === exchange),
      1,
    )
    if (!request) return
    const result = isJson(message.result) ? message.result : null
    if (request.call) this.#settle(request.call, request.method, result, message.error, t, bytes)
    else if (result) this.#describe(request, result, t)
  }

  #settle(call: Call, method: string, result: Json | null, error: unknown, t: number, bytes: number): void {
    if (call.answeredAt !== null) return
    if (method === 'tasks/get') {
      if (!isJson(result?.result) && !isJson(result?.error)) return
      return this.#settle(call, 'tasks/result', isJson(result.result) ? result.result : null, result.error, t, bytes)
    }
    if (method === 'tools/call' && result && !('content' in result)) {
      const taskId = isJson(result.task) ? result.task.taskId : result.taskId
      if (typeof taskId === 'string') return void this.#tasks.set(taskId, call)
    }
    if (result?.resultType === 'input_required') return void this.#awaitingInput.add(call)
    Object.assign(call, { answeredAt: t, result, error: isJson(error) ? error : null, bytes })
  }

  #describe({ method, params }: Pending, result: Json, t: number): void {
    const { conversation } = this
    if (method === 'initialize' || method === 'server/discover') {
      const server = result.serverInfo ?? (isJson(result._meta) && result._meta['io.modelcontextprotocol/serverInfo'])
      conversation.connectedAt ??= t
      if (isJson(server)) conversation.server = server
      if (typeof result.instructions === 'string') conversation.instructions = result.instructions
    } else if (method === 'tools/list' && Array.isArray(result.tools)) {
      const earlierPages = typeof params.cursor === 'string' ? conversation.tools : []
      conversation.tools = [...earlierPages, ...result.tools.filter(isJson)]
      if (typeof result.nextCursor !== 'string') conversation.toolsListedAt ??= t
    }
  }
}

/** The requests and answers in a line or a batch. Log lines and notifications are neither. */
function parseMessages(text: string): Json[] {
  return objectsOf([parseJson(text)].flat()).filter((message) => 'id' in message)
}
