import type { Settings } from './load.ts'
import { UsageError } from '../base/usage-error.ts'
import { requirePrices } from '../witnesses/gateway/budget.ts'
import { checkEndpoint } from '../witnesses/gateway/endpoint-check.ts'
import { type Agent, SCRIPTED_MODEL } from '../agents/agent.ts'

const FALLBACK = 'chat-loop'

/** Agents that the user named must all be answered by the endpoint. Otherwise: the CLIs that are, else the fallback. */
export async function answeredAgents(candidates: Agent[], settings: Settings): Promise<Agent[]> {
  requirePrices(settings)
  if (settings.agents) {
    const problems = await problemsOf(candidates, settings)
    if (problems.size === 0) return candidates
    const fix = `Mend the server, or leave out of AGENTIC_AGENTS (--agents) what it cannot serve. ${FALLBACK} needs only chat completions.`
    throw refusal(problems, fix)
  }
  const problems = new Map<Agent, string>()
  for (const group of [
    candidates.filter(({ id }) => id !== FALLBACK),
    candidates.filter(({ id }) => id === FALLBACK),
  ]) {
    for (const [agent, problem] of await problemsOf(group, settings)) problems.set(agent, problem)
    const answered = group.filter((agent) => !problems.has(agent))
    if (answered.length === 0) continue
    for (const [{ id }, problem] of problems)
      console.error(`Leaving out ${id}, as the server does not answer ${problem}`)
    return answered
  }
  throw refusal(problems, 'Check AGENTIC_BASE_URL (--base-url) and AGENTIC_MODEL (--model).')
}

async function problemsOf(agents: Agent[], settings: Settings): Promise<Map<Agent, string>> {
  const problems = new Map<Agent, string>()
  const wanted = [...new Set(agents.flatMap(({ protocol }) => protocol ?? []))]
  for (const model of settings.models.filter((id) => id !== SCRIPTED_MODEL)) {
    const byProtocol = await checkEndpoint(settings, model, wanted)
    for (const agent of agents) {
      const problem = agent.protocol && byProtocol.get(agent.protocol)
      if (problem) problems.set(agent, problem)
    }
  }
  return problems
}

function refusal(problems: Map<Agent, string>, fix: string): UsageError {
  const lines = Array.from(problems, ([{ id }, problem]) => `  ${id} needs ${problem}`)
  return new UsageError(['The model server does not answer these agents:', ...lines, fix].join('\n'))
}
