import type { Settings } from './load.ts'
import { type Agent, SCRIPTED_MODEL } from '../agents/agent.ts'
import { loadAgent } from '../agents/table.ts'
import type { Adjusted } from '../agents/model-agent.ts'
import { findRun, latestRunId } from '../evidence/run-folder.ts'
import type { Player } from '../agents/player.ts'

export interface Lineup {
  players: Player[]
  /** What decides their results, for the run's config. */
  config: Record<string, unknown>
  notes: string[]
  /** Those of the notes that the preflight found. */
  aboutServer: string[]
}

/** Checks the endpoint, and installs the agents that the settings ask for. */
export async function selectPlayers(settings: Settings): Promise<Lineup> {
  const candidates = await candidatesOf(settings)
  const usesModel = candidates.some(({ protocol }) => protocol)
  const preflight = usesModel ? await import('./answered-agents.ts') : undefined
  const answered = await preflight?.answeredAgents(candidates, settings)
  const chosen = answered?.agents ?? candidates
  const adjustments = answered ? (storedAdjustments(settings) ?? answered.adjustments) : []
  const aboutServer = [
    ...adjustments.flatMap((one) => preflight?.describeAdjusted(one) ?? []),
    ...(answered?.cautions ?? []),
  ]
  const players: Player[] = []
  for (const agent of chosen) {
    const version = await agent.install(settings)
    for (const model of agent.protocol ? settings.models : [null])
      players.push({ agent: agent.id, version, model, scripted: model === null || model === SCRIPTED_MODEL })
  }
  const config = {
    ...(usesModel && modelConfig(settings)),
    ...(adjustments.length > 0 && { request_adjustments: adjustments }),
  }
  return { players, config, notes: [...notesOn(chosen, settings), ...aboutServer], aboutServer }
}

/** The adjustments that a run's config records. */
export function adjustmentsIn(config: Lineup['config']): Adjusted[] {
  return (config.request_adjustments ?? []) as Adjusted[]
}

/** A resumed run sends what it sent before, so that its cells stay alike. */
function storedAdjustments({ resume, outputDir }: Settings): Adjusted[] | undefined {
  if (!resume || !latestRunId(outputDir, 'agentic')) return undefined
  return adjustmentsIn(findRun(outputDir, 'agentic', 'latest').plan.config)
}

/** Fetches every agent that these settings may need. It starts nothing, and asks no endpoint. */
export async function installAgents(settings: Settings): Promise<{ id: string; version: string }[]> {
  const installed = []
  for (const agent of await candidatesOf(settings))
    installed.push({ id: agent.id, version: await agent.install(settings) })
  return installed
}

function candidatesOf({ agents: named, baseUrl }: Settings): Promise<Agent[]> {
  return Promise.all((named ?? (baseUrl ? ['claude-code-cli', 'codex-cli', 'chat-loop'] : ['scripted'])).map(loadAgent))
}

function modelConfig({ temperature, maxOutputTokens, liftResultLimits, flatten }: Settings): Lineup['config'] {
  return {
    // Null leaves it to the agent and the server.
    decoding: { temperature: temperature ?? null, max_output_tokens: maxOutputTokens ?? null },
    result_limits: liftResultLimits ? 'lifted' : 'default',
    flatten,
  }
}

function notesOn(chosen: Agent[], { liftResultLimits }: Settings): string[] {
  const notes = chosen.flatMap(({ note }) => note ?? [])
  const lifted = "The agents' limits on the size of a result were lifted where they can be, which is not their default."
  return liftResultLimits && notes.length > 0 ? [...notes, lifted] : notes
}
