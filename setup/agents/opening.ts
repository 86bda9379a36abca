import { deadlineIn, now } from '../base/clock.ts'
import { withScope } from '../process/scope.ts'
import { Budget } from '../witnesses/gateway/budget.ts'
import type { Opening } from '../witnesses/gateway/preflight.ts'
import type { Agent, AgentOptions } from './agent.ts'
import type { ServerOptions } from './model-agent.ts'

const LONGEST_START_SECONDS = 120

const seen = new Map<string, Opening>()

/**
 * Starts the agent and keeps its first request, which goes nowhere. Only the agent knows what it will send: Claude Code
 * asks for one kind of thinking or another by the model's name. If it sends none, this gives the reason.
 */
export async function openingOf(agent: Agent, model: string, options: AgentOptions): Promise<Opening | string> {
  const key = JSON.stringify([
    agent.id,
    agent.own,
    await agent.install(options),
    model,
    options.temperature,
    options.maxOutputTokens,
  ])
  const known = seen.get(key)
  if (known) return known
  const settings: AgentOptions & ServerOptions = {
    ...options,
    async standIn({ protocol, body, headers }) {
      seen.set(key, { protocol, body, headers })
      return { status: 400, headers: {}, body: [] }
    },
  }
  const { stop } = await withScope((scope) =>
    agent.run({
      prompt: 'Say OK.',
      connection: null,
      model,
      script: null,
      toolNames: [],
      scope,
      settings,
      budget: new Budget({ maxTokens: undefined, maxCost: undefined, config: {} }),
      startedAt: now(),
      signal: deadlineIn(LONGEST_START_SECONDS),
    }),
  )
  return seen.get(key) ?? stop?.detail ?? 'it gave no reason'
}
