import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { messageOf } from '../../base/usage-error.ts'
import { CUT, isOfferedAs, resultsIn, textInJson, TOOL_PREFIX, unwrap } from '../../witnesses/gateway/delivery.ts'
import type { ModelRequest, ModelResponse } from '../../witnesses/gateway/endpoint.ts'
import { objectsOf } from '../../base/loose-json.ts'
import type { OfferedTool, ToolResult } from '../../witnesses/gateway/protocols/protocol.ts'
import { loadableIn, TOOL_SEARCH } from '../../witnesses/gateway/tool-search.ts'
import { untilAborted } from '../../base/clock.ts'
import type { McpReply } from '../../dialects/client.ts'
import type { ToolInfo } from '../../dialects/dialect.ts'
import { sessionOf } from '../../dialects/session.ts'
import { statusOf } from '../../witnesses/tap/content.ts'
import type { AgentJob } from '../agent.ts'
import { play } from '../../dialects/play.ts'
import type { Stop } from '../../witnesses/stop.ts'
import { queryBefore, unloadedTools } from './on-demand.ts'
import { shellSession } from './shell.ts'
import { type Move, streamOf } from './streams.ts'

type Job = Pick<AgentJob, 'script' | 'toolNames' | 'tapped' | 'shell'>

/** Plays a playbook as a model would: each call is its reply to one request, and the next request brings the result. */
export class ScriptedModel {
  /** Why the playbook gave up, if it did. */
  stop: Stop | null = null
  #job: Job
  #offered: OfferedTool[] = []
  #unloaded: OfferedTool[] = []
  #tools: ToolInfo[] = []
  #turns = 0
  #callsTapped = 0
  #move = Promise.withResolvers<Move>()
  #result = Promise.withResolvers<ToolResult | undefined>()

  /** With no script, it answers the baseline's prompt. */
  constructor(job: Job) {
    this.#job = job
  }

  async answer({ protocol, body, signal }: ModelRequest): Promise<ModelResponse> {
    this.#move = Promise.withResolvers()
    const [offered, messages] = [protocol.tools(body), objectsOf(body[protocol.conversation])]
    this.#unloaded = unloadedTools(loadableIn(protocol, offered, messages), offered, this.#job.script)
    this.#offer([...offered, ...this.#unloaded])
    if (++this.#turns === 1) void this.#play()
    else this.#result.resolve(resultsIn(protocol, messages).at(-1))
    const move = await untilAborted(this.#move.promise, signal)
    return { status: 200, headers: {}, body: [streamOf(protocol.id, move, this.#turns)] }
  }

  /** A server may add tools as it goes, which the probe's list lacks. */
  #offer(offered: OfferedTool[]): void {
    this.#offered = offered
    const tools = offered.map(({ name, parameters }) => ({
      name: this.#job.toolNames.find((tool) => isOfferedAs(tool, name)) ?? name.replace(TOOL_PREFIX, ''),
      inputSchema: parameters,
    }))
    this.#tools.splice(0, Infinity, ...tools)
  }

  async #play(): Promise<void> {
    const { script, shell, tapped = () => [] } = this.#job
    if (!script) return this.#move.resolve({ text: 'ANSWER: OK' })
    const offeredAs = (tool: string): string => this.#offered.find(({ name }) => isOfferedAs(tool, name))?.name ?? tool
    const session = shell
      ? shellSession({ shell, offered: this.#offered, tapped, use: (name, args) => this.#use(name, args) })
      : sessionOf({ tools: this.#tools, call: (tool, args) => this.#call(offeredAs(tool), args) })
    try {
      const { reply, stop } = await play(script, session)
      this.stop = stop
      this.#move.resolve({ text: reply })
    } catch (error) {
      this.stop = { outcome: 'harness_error', reason: 'harness_fault', detail: messageOf(error) }
      this.#move.resolve({ text: 'The playbook failed.' })
    }
  }

  async #use(name: string, args: Record<string, unknown>): Promise<ToolResult> {
    this.#result = Promise.withResolvers()
    this.#move.resolve({ name, args })
    const result = await this.#result.promise
    if (!result) throw new Stuck(`the agent gave no result for ${name}`)
    return result
  }

  async #call(name: string, args: Record<string, unknown>): Promise<McpReply> {
    const query = queryBefore(name, this.#unloaded, this.#job.script)
    if (query) await this.#use(TOOL_SEARCH, { query })
    const result = await this.#use(name, args)
    const text = textInJson(unwrap(result))
    const calls = this.#job.tapped?.()
    if (calls?.length === this.#callsTapped) throw new Stuck(`the agent did not send ${name}: ${text.slice(0, 300)}`)
    this.#callsTapped = calls?.length ?? 0
    const call = calls?.at(-1)
    const failed = call !== undefined && statusOf(call) !== 'ok'
    if (!failed && CUT.test(text)) throw new Stuck(`the agent cut the result of ${name}`)
    return {
      texts: [text],
      images: result.images.map((data) => ({ data, mimeType: '' })),
      isError: result.isError || failed,
      structured: null,
      otherBlocks: 0,
    }
  }
}
