import type { Settings } from './load.ts'
import { type Agent, SCRIPTED_MODEL } from '../agents/agent.ts'
import { agents as builtIn } from '../agents/table.ts'
import { unknownChoice, UsageError } from '../base/usage-error.ts'
import type { Adjusted } from '../agents/model-agent.ts'
import { findRun, latestRunId } from '../evidence/run-folder.ts'
import type { Player } from '../agents/player.ts'

export interface Lineup {
  players: Player[]
  /** The ids of the agents that cannot use a command line. */
  mcpOnly: string[]
  /** What decides their results, for the run's config. */
  config: Record<string, unknown>
  notes: string[]
  /** Those of the notes that the preflight found. */
  aboutServer: string[]
}

/**
 * Checks the endpoint, and installs the agents that the settings ask for. Given the suite, a run of it that is resumed
 * keeps its adjustments.
 */
export async function selectPlayers(settings: Settings, suite?: string): Promise<Lineup> {
  const candidates = await candidatesOf(settings)
  const usesModel = candidates.some(({ decides }) => decides === 'model')
  for (const agent of candidates) modelsOf(agent, settings)
  const preflight = usesModel ? await import('./answered-agents.ts') : undefined
  const answered = await preflight?.answeredAgents(candidates, settings)
  const chosen = answered?.agents ?? candidates
  const adjustments = answered ? (storedAdjustments(settings, suite) ?? answered.adjustments) : []
  const aboutServer = [
    ...adjustments.flatMap((one) => preflight?.describeAdjusted(one) ?? []),
    ...(answered?.cautions ?? []),
  ]
  const players: Player[] = []
  for (const agent of chosen) {
    const version = await agent.install(settings)
    const { id, decides, own } = agent
    for (const model of modelsOf(agent, settings)) {
      const scripted = decides === 'playbook' || model === SCRIPTED_MODEL
      players.push({ agent: id, version, model, scripted, ...(own && { own }) })
    }
  }
  const config = {
    ...(usesModel && modelConfig(settings)),
    ...(adjustments.length > 0 && { request_adjustments: adjustments }),
  }
  const mcpOnly = chosen.flatMap((agent) => (agent.mcpOnly ? agent.id : []))
  return { players, mcpOnly, config, notes: [...notesOn(chosen, settings), ...aboutServer], aboutServer }
}

/** The adjustments that a run's config records. */
export function adjustmentsIn(config: Lineup['config']): Adjusted[] {
  return (config.request_adjustments ?? []) as Adjusted[]
}

/** A resumed run sends what it sent before, so that its cells stay alike. */
function storedAdjustments({ resume, outputDir }: Settings, suite: string | undefined): Adjusted[] | undefined {
  if (!resume || suite === undefined || !latestRunId(outputDir, suite)) return undefined
  return adjustmentsIn(findRun(outputDir, suite, 'latest').plan.config)
}

/** Fetches every agent that these settings may need. It starts nothing, and asks no endpoint. */
export async function installAgents(settings: Settings): Promise<{ id: string; version: string }[]> {
  const installed = []
  for (const agent of await candidatesOf(settings))
    installed.push({ id: agent.id, version: await agent.install(settings) })
  return installed
}

/** The agents that the settings ask for. Nothing is installed or started. */
export function candidatesOf(settings: Settings): Promise<Agent[]> {
  const { agents: named, baseUrl, configFile, config } = settings
  const ownIds = config.agents?.map(({ id }) => id) ?? []
  const taken = ownIds.find((id, at) => Object.hasOwn(builtIn, id) || ownIds.indexOf(id) < at)
  if (taken) throw new UsageError(`${configFile}: the agent id "${taken}" is taken. Give yours another id.`)
  const usual = baseUrl ? ['claude-code-cli', 'codex-cli', 'chat-loop'] : ['scripted']
  const ids = named ?? (ownIds.length > 0 ? ownIds : usual)
  settings.secrets.spare(ownIds)
  return Promise.all(ids.map((id) => agentNamed(id, settings)))
}

export async function agentNamed(id: string, settings: Settings): Promise<Agent> {
  const entries = settings.config.agents ?? []
  const entry = entries.find((own) => own.id === id)
  if (entry) return (await import('./own-agent.ts')).ownAgent(entry, settings)
  const load = Object.hasOwn(builtIn, id) ? builtIn[id] : undefined
  if (load) return load()
  throw unknownChoice('AGENTIC_AGENTS (--agents)', id, [...Object.keys(builtIn), ...entries.map((own) => own.id)])
}

/** A playbook calls a stack's tools, so it has nothing to say to an agent that brings its own browser. */
function modelsOf({ id, decides, own }: Agent, { models }: Settings): (string | null)[] {
  if (decides !== 'model') return [null]
  const able = models.filter((model) => !own?.browser || model !== SCRIPTED_MODEL)
  if (able.length > 0) return able
  throw new UsageError(
    `The agent ${id} brings its own browser, which the model "${SCRIPTED_MODEL}" cannot drive. Set AGENTIC_BASE_URL (--base-url) and AGENTIC_MODEL (--model) to a real model, or leave it out with --agents.`,
  )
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
