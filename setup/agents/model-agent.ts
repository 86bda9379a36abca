import type { Json } from '../base/loose-json.ts'
import { endpointOf } from '../witnesses/gateway/endpoint-check.ts'
import { type Model, modelAt } from '../witnesses/gateway/endpoint.ts'
import { type Gateway, startGateway } from '../witnesses/gateway/gateway.ts'
import { protocols } from '../witnesses/gateway/protocols/table.ts'
import { readRecord, type RecordedTurn } from '../witnesses/gateway/record.ts'
import type { Stop } from '../witnesses/stop.ts'
import { type Agent, type AgentJob, type AgentOptions, type AgentResult, SCRIPTED_MODEL } from './agent.ts'
import { ScriptedModel } from './scripted/model.ts'

export interface ModelJob extends AgentJob {
  model: string
  gateway: Gateway['endpoint']
}

/** What the preflight found that a server needs in one agent's requests. */
export interface Adjusted {
  agent: string
  model: string
  changes: string[]
}

export interface ServerOptions {
  adjustments?: Adjusted[]
  /** Takes the requests in place of the model server. */
  standIn?: Model
}

export type Account = Omit<AgentResult, 'prompt'>

export interface ModelAgent extends Pick<
  Agent,
  'id' | 'note' | 'install' | 'protocol' | 'mcpOnly' | 'hasShell' | 'own'
> {
  /** For an agent that alters its prompt: the request with the prompt as it was given. */
  withPrompt?: (request: Json, prompt: string) => Json
  /** The job's signal also aborts when the gateway ends the cell. */
  converse(job: ModelJob): Promise<Account>
}

/** Puts a gateway between an agent and its model. Where the two disagree on how the cell ended, the gateway is believed. */
export function throughGateway(agent: ModelAgent): Agent {
  return { ...agent, decides: 'model', run: (job) => run(agent, job) }
}

async function run(agent: ModelAgent, job: AgentJob): Promise<AgentResult> {
  const { model, settings, budget, startedAt } = job
  if (model === null) throw new Error(`${agent.id} needs a model`)
  const scripted = model === SCRIPTED_MODEL ? new ScriptedModel(job) : undefined
  const { maxTurns, flatten, temperature, maxOutputTokens } = settings
  const { adjustments, standIn }: AgentOptions & ServerOptions = settings
  const gateway = await startGateway({
    ...(scripted
      ? { model: (request) => scripted.answer(request) }
      : { model: standIn ?? modelAt(endpointOf(settings)), budget }),
    modelId: model,
    maxTurns,
    flatten,
    temperature,
    maxOutputTokens,
    changes: adjustments?.find((entry) => entry.agent === agent.id && entry.model === model)?.changes,
    toolNames: job.toolNames,
    wholeReplies: agent.own !== undefined,
    mend: (request) => agent.withPrompt?.(request, job.prompt) ?? request,
    startedAt,
  })
  let silentMs = 0
  job.signal.addEventListener('abort', () => (silentMs = gateway.silentMs()), { once: true })
  try {
    const signal = AbortSignal.any([job.signal, gateway.signal])
    const account = await agent.converse({ ...job, model, gateway: gateway.endpoint, signal })
    const record = await gateway.close()
    const turns = readRecord(record)
    const seen = gateway.stop ?? (account.claim.reply === null ? silence(silentMs, job) : null) ?? outOfOutput(turns)
    return {
      ...account,
      claim: seen ? { ...account.claim, reply: null } : account.claim,
      stop: seen ?? account.stop ?? scripted?.stop ?? null,
      prompt: promptIn(turns, job.prompt),
      files: { ...account.files, 'gateway.jsonl': record },
    }
  } finally {
    await gateway.close()
  }
}

/** A deadline that passes while the model writes is the arm's. One that passes in a long silence is the server's. */
function silence(silentMs: number, { settings }: AgentJob): Stop | null {
  if (silentMs < (settings.taskTimeout * 1000) / 2) return null
  const detail = `the model server had sent nothing for ${Math.round(silentMs / 1000)} s when the deadline passed. If it is only slow, raise AGENTIC_TASK_TIMEOUT`
  return { outcome: 'harness_error', reason: 'model_silent', detail }
}

/** The CLIs fail on a reply that hit its length limit, which is the model's doing and not a fault of theirs. */
function outOfOutput(turns: RecordedTurn[]): Stop | null {
  if (turns.at(-1)?.reply.finish !== 'length') return null
  return { outcome: 'blocked', reason: 'output_limit', detail: "the model's reply reached its limit of output tokens" }
}

/** Agents add text of their own around the prompt. If no block is the prompt, the likeliest is shown as the mismatch. */
function promptIn([first]: RecordedTurn[], sent: string): string | null {
  if (!first) return null
  const items = first.news.flatMap((message) => protocols[first.protocol].items(message))
  const texts = items.flatMap((item) => (item.kind === 'text' && item.role === 'user' ? item.text : []))
  return (
    texts.find((text) => text === sent) ?? texts.find((text) => text.includes(sent.slice(0, 20))) ?? texts.join('\n')
  )
}
