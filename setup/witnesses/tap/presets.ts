import { isDeepStrictEqual } from 'node:util'
import { now, roundMs } from '../../base/clock.ts'
import { type Json, objectOf, objectsOf, parseJson, stringOf, textsOf } from '../../base/loose-json.ts'
import type { TapEvent } from './frames.ts'
import { changesSurface, shownMessage, type Surface } from './surface.ts'

const INVALID_PARAMS = -32602
const INTERNAL_ERROR = -32603

/** What is done to a stack's messages between the tap and the server, and so alike for every agent. */
export interface Presets extends Surface {
  /** Made once on each connection, when its first call is on its way. That call waits, so the time is the stack's. */
  firstCalls?: { tool: string; args?: Json }[]
  /** By tool. Each replaces the caller's argument of the same name. */
  fixedArgs?: Record<string, Json>
  /** The absolute paths of a task's files, by name. */
  paths?: Record<string, string>
}

/** Sends one request to the server, and gives the answer. */
export type Ask = (request: Json) => Promise<Json>

/** Nothing for a stack that has none, so that its bytes are passed on unread. */
export function presetsOf(given: Presets): Presets | undefined {
  const { firstCalls = [], fixedArgs = {}, paths = {}, tools, descriptions, instructions } = given
  return changesSurface(given) || [firstCalls, fixedArgs, paths].some((one) => Object.keys(one).length > 0)
    ? { firstCalls, fixedArgs, paths, tools, descriptions, instructions }
    : undefined
}

/** Applies a stack's presets on one connection, and notes all that it adds or changes. */
export class Presetter {
  /** The server's messages must then go through `shown`, each one whole. */
  readonly changesSurface: boolean
  #presets: Presets
  #note: (event: TapEvent) => void
  #failure: Promise<string | undefined> | undefined

  constructor(presets: Presets, note: (event: TapEvent) => void = () => {}) {
    this.#presets = presets
    this.#note = note
    this.changesSurface = changesSurface(presets)
  }

  /** A server's message as the agent gets it. Nothing if that is as it came. */
  shown(text: string): string | undefined {
    return shownMessage(text, this.#presets, this.#note)
  }

  /** A hidden tool is answered as a server answers for one that it does not have. */
  refusalOf(tool: string): string | undefined {
    return this.#presets.tools?.includes(tool) === false ? `Unknown tool: ${tool}` : undefined
  }

  /**
   * For a client's message or batch that holds a call: what goes to the server in its place, or the answer that the client
   * gets because a tool is hidden or a first call failed. Nothing for any other message.
   */
  pass(text: string, ask: Ask): Promise<{ onward: string } | { refusal: string }> | undefined {
    const parsed = parseJson(text)
    const messages = objectsOf([parsed].flat())
    const first = messages.find(isCall)
    if (!first) return undefined
    const written = (all: Json[]): string => JSON.stringify(Array.isArray(parsed) ? all : all[0])
    const refused = (code: number, message: string): { refusal: string } => {
      const requests = messages.filter((one) => 'id' in one && 'method' in one)
      return { refusal: written(requests.map(({ id }) => ({ jsonrpc: '2.0', id, error: { code, message } }))) }
    }
    const [hidden] = messages
      .filter(isCall)
      .flatMap(({ params }) => this.refusalOf(stringOf(objectOf(params).name)) ?? [])
    if (hidden) return Promise.resolve(refused(INVALID_PARAMS, hidden))
    return this.start(ask, objectOf(objectOf(first.params)._meta)).then((failure) =>
      failure === undefined
        ? { onward: written(messages.map((one) => (isCall(one) ? this.#set(one) : one))) }
        : refused(INTERNAL_ERROR, failure),
    )
  }

  /** Makes the first calls unless they were made, and says why if one failed. */
  start(ask: Ask, meta: Json = {}): Promise<string | undefined> {
    return (this.#failure ??= this.#makeFirstCalls(ask, meta))
  }

  argumentsFor(tool: string, given: Json): Json {
    const { fixedArgs = {}, paths = {} } = this.#presets
    const known = new Map(Object.entries(paths))
    const located = (value: unknown): unknown =>
      Array.isArray(value) ? value.map(located) : (known.get(stringOf(value).replace(/^\.\//, '')) ?? value)
    const entries = Object.entries(given).map(([key, value]) => [key, /path|file/i.test(key) ? located(value) : value])
    return { ...Object.fromEntries(entries), ...fixedArgs[tool] }
  }

  #set(call: Json): Json {
    const params = objectOf(call.params)
    const tool = stringOf(params.name)
    const sent = this.argumentsFor(tool, objectOf(params.arguments))
    if (isDeepStrictEqual(sent, objectOf(params.arguments))) return call
    this.#note({ kind: 'arguments-set', tool, arguments: sent })
    return { ...call, params: { ...params, arguments: sent } }
  }

  async #makeFirstCalls(ask: Ask, meta: Json): Promise<string | undefined> {
    // From revision 2026-07-28 on, every request says which revision it speaks.
    const envelope = Object.entries(meta).filter(([key]) => key.startsWith('io.modelcontextprotocol/'))
    for (const [index, { tool, args = {} }] of (this.#presets.firstCalls ?? []).entries()) {
      const sent = this.argumentsFor(tool, args)
      const params = {
        name: tool,
        arguments: sent,
        ...(envelope.length > 0 && { _meta: Object.fromEntries(envelope) }),
      }
      const startedAt = now()
      const answer = await ask({ jsonrpc: '2.0', id: `wirebench-first-${index}`, method: 'tools/call', params })
      const { isError, content } = objectOf(answer.result)
      const text = answer.error ? stringOf(objectOf(answer.error).message) : textsOf(content).join('\n')
      const failure =
        answer.error || isError === true ? `its first call ${tool} failed: ${text.slice(0, 300)}` : undefined
      this.#note({ kind: 'first-call', tool, arguments: sent, ms: roundMs(now() - startedAt), text, failure })
      if (failure) return failure
    }
    return undefined
  }
}

function isCall({ method }: Json): boolean {
  return method === 'tools/call'
}
