import type { IncomingMessage, ServerResponse } from 'node:http'
import { messageOf } from '../../base/usage-error.ts'
import { now, roundMs } from '../../base/clock.ts'
import { isJson, type Json, objectsOf } from '../../base/loose-json.ts'
import { startGuardedServer } from '../tap/guarded-server.ts'
import type { Stop } from '../stop.ts'
import { adjust } from './adjustments.ts'
import type { Budget } from './budget.ts'
import { isOfferedAs } from './delivery.ts'
import type { Endpoint, Model } from './endpoint.ts'
import { retryAfterMs, stopAfter, stopFor, type ToolInRequest } from './failure.ts'
import { flatten, type FlattenMode } from './flatten.ts'
import { emptyReply, type Protocol, type Reply, type Usage } from './protocols/protocol.ts'
import { protocols } from './protocols/table.ts'
import { GatewayRecord, type RecordLine, type Turn } from './record.ts'
import { encodeRequest, RequestReader } from './request-bytes.ts'
import { formatEvent, readStream } from './stream.ts'
import { asStream, wholeReply } from './whole-reply.ts'

const PASSED_HEADERS = ['anthropic-version', 'anthropic-beta', 'user-agent']

export interface GatewayOptions {
  model: Model
  /** Replaces whatever model the agent names. */
  modelId: string
  maxTurns?: number
  budget?: Budget
  flatten?: FlattenMode
  temperature?: number
  maxOutputTokens?: number
  /** The ids of the adjustments that the preflight settled on. */
  changes?: string[]
  /** The stack's own names for its tools. */
  toolNames?: string[]
  /** A request that asks for no stream is a turn too. */
  wholeReplies?: boolean
  /** Undoes what the agent did to a request, and should not have. */
  mend?: (request: Json) => Json
  /** By `now()`. Times in the record count from here. */
  startedAt?: number
}

export interface Gateway {
  /** Where the agent finds its model. The token opens this gateway and nothing else. */
  endpoint: Endpoint & { token: string }
  /** Aborts when the cell cannot go on, with the `Stop` that `stop` then holds. */
  signal: AbortSignal
  readonly stop: Stop | null
  /** For how long the model server has sent nothing, while a request waits for it. */
  silentMs(): number
  /** Ends any request that is still open, and gives the record. */
  close(): Promise<RecordLine[]>
}

/** Stands between one cell's agent and its model. */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const relay = new Relay(options)
  const server = await startGuardedServer((request, response) => relay.accept(request, response))
  return {
    endpoint: { baseUrl: server.origin, token: server.token },
    signal: relay.stopped.signal,
    get stop() {
      return relay.stop
    },
    silentMs: () => (relay.heardAt === null ? 0 : now() - relay.heardAt),
    async close() {
      await server.close()
      await relay.queue
      return relay.record.lines
    },
  }
}

class Relay {
  readonly record = new GatewayRecord()
  readonly stopped = new AbortController()
  stop: Stop | null = null
  heardAt: number | null = null
  /** Requests go one at a time, so that each finds the turns and the cost of all before it counted. */
  queue = Promise.resolve()
  #options: GatewayOptions
  #turns = 0
  #reader = new RequestReader()
  /** What the server put on its calls, by their ids. The CLIs drop what they do not know. */
  #extras = new Map<string, Json>()

  constructor(options: GatewayOptions) {
    this.#options = options
  }

  accept(request: IncomingMessage, response: ServerResponse): void {
    const arrivedAt = now()
    const gone = new AbortController()
    response.on('close', () => response.writableFinished || gone.abort())
    // Anthropic's SDKs add /v1 to a base URL that already ends in it.
    const path = request.url?.split('?')[0]?.replace('/v1/v1/', '/v1/')
    const protocol = Object.values(protocols).find((candidate) => path === `/v1${candidate.path}`)
    if (!protocol) return refuse(response, 404, `The gateway does not serve ${path}.`)

    const serve = async (): Promise<void> => {
      const body = await this.#reader.read(request)
      // A built-in agent asks without a stream only for its own housekeeping, such as counting tokens, which is not a turn.
      if (!isJson(body) || !(body.stream === true || this.#options.wholeReplies))
        return refuse(response, 400, 'The gateway serves streams only.')
      this.#checkLimits()
      if (!this.stop) await this.#relay({ protocol, body, request, response, arrivedAt, signal: gone.signal })
      if (this.stop) refuse(response, 400, 'wirebench has ended this cell.')
    }
    this.queue = this.queue.then(serve).catch((error: unknown) => {
      if (!gone.signal.aborted && !request.readableAborted)
        this.#halt({
          outcome: 'harness_error',
          reason: 'harness_fault',
          detail: `the gateway failed: ${messageOf(error)}`,
        })
      response.destroy()
    })
  }

  #checkLimits(): void {
    const { maxTurns = Infinity, budget } = this.#options
    if (++this.#turns > maxTurns)
      this.#halt({ outcome: 'timeout', reason: 'turn_limit', detail: `no answer within ${maxTurns} turns` })
    else if (budget?.spent) this.#halt({ outcome: 'harness_error', reason: 'budget', detail: budget.spent })
  }

  async #relay({ protocol, body, request, response, arrivedAt, signal }: Exchange): Promise<void> {
    const { model, budget, startedAt = 0, flatten: mode = 'namespace', changes = [] } = this.#options
    const since = (time: number): number => roundMs(time - startedAt)
    const mended = this.#options.mend?.(body) ?? body
    const { request: flat, restore } = flatten(this.#options.wholeReplies ? asStream(protocol, mended) : mended, mode)
    const sent = adjust({ ...protocol.simplify(this.#handBack(protocol, flat)), ...this.#overrides(protocol) }, changes)
    const headers = Object.fromEntries(
      PASSED_HEADERS.flatMap((name) => (request.headers[name] ? [[name, String(request.headers[name])]] : [])),
    )
    const reply = emptyReply()
    const gathered: Json[] | undefined = body.stream === true ? undefined : []
    const seen: Pick<Turn, 'first_byte' | 'status' | 'retry_after_ms'> = {
      first_byte: null,
      status: null,
      retry_after_ms: null,
    }

    this.heardAt = now()
    try {
      const answer = await model({ protocol, body: sent, headers, signal })
      seen.status = answer.status
      const streams = answer.status === 200 && !gathered
      if (streams) response.writeHead(200, { 'content-type': 'text/event-stream' })
      await readStream(protocol, answer, reply, (events) => {
        seen.first_byte ??= since(now())
        this.heardAt = now()
        const restored = events.map(({ name, data, json }) => {
          const event = json && restore(json)
          return formatEvent({ name, data: event === json ? data : JSON.stringify(event) })
        })
        if (streams) response.write(restored.join(''))
        gathered?.push(...events.flatMap(({ json }): Json[] => (json ? [restore(json)] : [])))
      })
      if (reply.error !== null) seen.retry_after_ms = retryAfterMs(answer.headers, reply.error)
    } catch (error) {
      // An agent may hang up as soon as it has the whole reply, and one that hangs up sooner has been stopped.
      if (!signal.aborted && reply.finish === null) reply.error = `the connection was lost (${messageOf(error)})`
    }
    this.heardAt = null
    const end = since(now())
    if (ranIntoLimit(protocol, sent, reply)) reply.finish = 'length'
    for (const { id, extra } of reply.calls) if (extra) this.#extras.set(id, extra)
    const stop = reply.error === null ? stopAfter(reply.finish) : stopFor(reply.error, this.#toolsIn(protocol, sent))
    if (stop) this.#halt(stop)
    else if (gathered) sendJson(response, 200, wholeReply[protocol.id](gathered, reply))
    else response.end()
    if (seen.status === 200) budget?.charge(reply.usage ?? roughUsage(protocol, sent))
    // Recording takes time in proportion to the conversation. So the agent's bytes leave first, and an agent in this
    // process gets a turn of the event loop to read them.
    await new Promise(setImmediate)
    await new Promise(setImmediate)
    this.record.add(sent, { protocol: protocol.id, t: since(arrivedAt), ...seen, end, reply })
  }

  #handBack(protocol: Protocol, request: Json): Json {
    if (this.#extras.size === 0) return request
    const messages = objectsOf(request[protocol.conversation])
    return { ...request, [protocol.conversation]: messages.map((message) => protocol.handBack(message, this.#extras)) }
  }

  #toolsIn(protocol: Protocol, request: Json): ToolInRequest[] {
    return protocol.tools(request).map(({ name: offered, parameters }) => ({
      offered,
      parameters,
      own: this.#options.toolNames?.find((tool) => isOfferedAs(tool, offered)) ?? null,
    }))
  }

  #overrides({ outputLimit }: Protocol): Json {
    const { modelId, temperature, maxOutputTokens } = this.#options
    return {
      model: modelId,
      ...(temperature !== undefined && { temperature }),
      ...(maxOutputTokens !== undefined && { [outputLimit]: maxOutputTokens }),
    }
  }

  #halt(stop: Stop): void {
    this.stop ??= stop
    this.stopped.abort()
  }
}

interface Exchange {
  protocol: Protocol
  body: Json
  request: IncomingMessage
  response: ServerResponse
  arrivedAt: number
  /** The agent hung up. */
  signal: AbortSignal
}

/** The server's own words never reach the agent, as an error may quote the token. */
function refuse(response: ServerResponse, status: number, message: string): void {
  if (response.headersSent) return void response.destroy()
  sendJson(response, status, { type: 'error', error: { type: 'invalid_request_error', message } })
}

function sendJson(response: ServerResponse, status: number, body: Json): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
}

/** llama.cpp calls a Responses reply complete even if its limit cut it, which would grade Codex's half answer. */
function ranIntoLimit({ id, outputLimit }: Protocol, request: Json, { finish, usage }: Reply): boolean {
  return id === 'responses' && finish === 'stop' && usage !== null && usage.output === request[outputLimit]
}

/** So that a budget still ends a run on a server that reports no usage. It is never published. */
function roughUsage({ conversation }: Protocol, request: Json): Usage {
  const size = encodeRequest(request, conversation).reduce((sum, { length }) => sum + length, 0)
  return { input: Math.ceil(size / 4), cached: 0, cache_write: 0, output: 0 }
}
