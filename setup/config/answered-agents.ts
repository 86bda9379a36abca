import type { Settings } from './load.ts'
import { UsageError } from '../base/usage-error.ts'
import { meaningOf } from '../witnesses/gateway/adjustments.ts'
import { requirePrices } from '../witnesses/gateway/budget.ts'
import { checkEndpoint, endpointOf } from '../witnesses/gateway/endpoint-check.ts'
import { modelAt } from '../witnesses/gateway/endpoint.ts'
import { settle } from '../witnesses/gateway/preflight.ts'
import type { ProtocolId } from '../witnesses/gateway/protocols/protocol.ts'
import { protocols } from '../witnesses/gateway/protocols/table.ts'
import { type Agent, SCRIPTED_MODEL } from '../agents/agent.ts'
import type { Adjusted } from '../agents/model-agent.ts'
import { openingOf } from '../agents/opening.ts'

const FALLBACK = 'chat-loop'

export interface Answered {
  agents: Agent[]
  adjustments: Adjusted[]
  /** What the server cannot do, in sentences. */
  cautions: string[]
}

/** Agents that the user named must all be answered by the endpoint. Otherwise: the CLIs that are, else the fallback. */
export async function answeredAgents(candidates: Agent[], settings: Settings): Promise<Answered> {
  requirePrices(settings)
  const problems = new Map<Agent, string>()
  if (settings.agents || candidates.some(({ own }) => own)) {
    const answered = await check(candidates, problems, settings)
    if (problems.size === 0) return answered
    const fix = `Mend the server, or leave out of AGENTIC_AGENTS (--agents) what it cannot serve. ${FALLBACK} needs only chat completions.`
    throw refusal(problems, fix)
  }
  for (const group of [
    candidates.filter(({ id }) => id !== FALLBACK),
    candidates.filter(({ id }) => id === FALLBACK),
  ]) {
    const answered = await check(group, problems, settings)
    if (answered.agents.length === 0) continue
    for (const [{ id }, problem] of problems)
      console.error(`Leaving out ${id}, as the server does not answer ${problem}`)
    return answered
  }
  throw refusal(problems, 'Check AGENTIC_BASE_URL (--base-url) and AGENTIC_MODEL (--model).')
}

export function describeAdjusted({ agent, model, changes }: Adjusted): string[] {
  return changes.map((id) => `For ${agent} with ${model}, the server refused ${meaningOf(id)}.`)
}

/** Adds to `problems` the agents that it leaves out. An agent is installed only once its protocol is answered. */
async function check(candidates: Agent[], problems: Map<Agent, string>, settings: Settings): Promise<Answered> {
  const withModel = candidates.filter(({ decides }) => decides === 'model')
  const wanted = [...new Set(withModel.flatMap(protocolsOf))]
  const found: (Adjusted & { cautions: string[] })[] = []
  const unstarted = new Set<string>()
  for (const model of settings.models.filter((id) => id !== SCRIPTED_MODEL)) {
    const byProtocol = await checkEndpoint(settings, model, wanted)
    for (const agent of withModel) {
      const unanswered = protocolsOf(agent).map((id) => byProtocol.get(id))
      if (unanswered.every(Boolean)) problems.set(agent, unanswered.join(', or '))
      // What is tried is a request with tools, which an agent with its own browser may never send.
      if (problems.has(agent) || agent.own?.browser) continue
      const opening = await openingOf(agent, model, settings)
      if (typeof opening === 'string') {
        if (agent.own) unstarted.add(`${agent.id} sent its model no request in a trial start: ${opening}.`)
        continue
      }
      const { changes, problem, cautions } = await settle(modelAt(endpointOf(settings)), opening, settings.taskTimeout)
      if (problem) problems.set(agent, settings.secrets.redact(`${opening.protocol.title} for ${model}: ${problem}`))
      found.push({ agent: agent.id, model, changes, cautions })
    }
  }
  const agents = candidates.filter((agent) => !problems.has(agent))
  const kept = found.filter(({ agent }) => agents.some(({ id }) => id === agent))
  return {
    agents,
    adjustments: kept.flatMap(({ agent, model, changes }) => (changes.length > 0 ? { agent, model, changes } : [])),
    cautions: [
      ...kept.flatMap(({ agent, model, cautions }) =>
        cautions.map((caution) => `For ${agent} with ${model}, the server ${caution}.`),
      ),
      ...unstarted,
    ].map((caution) => settings.secrets.redact(caution)),
  }
}

/** A user's agent may speak any. */
function protocolsOf({ protocol }: Agent): ProtocolId[] {
  return protocol ? [protocol] : Object.values(protocols).map(({ id }) => id)
}

function refusal(problems: Map<Agent, string>, fix: string): UsageError {
  const lines = Array.from(problems, ([{ id }, problem]) => `  ${id} needs ${problem}`)
  return new UsageError(['The model server does not answer these agents:', ...lines, fix].join('\n'))
}
