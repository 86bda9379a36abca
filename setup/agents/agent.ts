import { z } from 'zod'
import { messageOf } from '../base/usage-error.ts'
import type { EvidenceFiles } from '../evidence/cell-folder.ts'
import type { Budget } from '../witnesses/gateway/budget.ts'
import type { ProtocolId } from '../witnesses/gateway/protocols/protocol.ts'
import type { Scope } from '../process/scope.ts'
import type { Call } from '../witnesses/tap/conversation.ts'
import type { Stop } from '../witnesses/stop.ts'
import type { Script } from '../dialects/play.ts'
import type { Connection } from '../witnesses/tap/connection.ts'
import type { CacheOptions } from '../process/npm-package.ts'
import type { EndpointOptions } from '../witnesses/gateway/endpoint-check.ts'
import type { FlattenMode } from '../witnesses/gateway/flatten.ts'
import type { Player } from './player.ts'

/** The model that needs no endpoint: it plays the playbooks from behind the gateway. */
export const SCRIPTED_MODEL = 'scripted'

/** Of a user's agent that has no label, and is no installed package. */
export const UNKNOWN_VERSION = 'unknown'

/** The agent's own account. It is kept as a claim, to be compared with what the witnesses saw. */
export const claimSchema = z.object({
  reply: z.string().nullable(),
  /** The stack's tools that it says it called, in order. */
  calls: z.array(z.string()),
  /** Its calls that only look around the server, such as listing resources. */
  meta_calls: z.number(),
  turns: z.number().nullable(),
  cost_usd: z.number().nullable(),
})

export type Claim = z.infer<typeof claimSchema>

export interface AgentInstallOptions extends CacheOptions {
  claudeCodeSpec: string
  codexSpec: string
  opencodeSpec: string
  qwenCodeSpec: string
}

export interface AgentOptions extends AgentInstallOptions, EndpointOptions {
  maxTurns: number
  taskTimeout: number
  flatten: FlattenMode
  liftResultLimits: boolean
  temperature: number | undefined
  maxOutputTokens: number | undefined
}

/** What an agent that has a shell needs to use a command line. */
export interface Shell {
  /** The command's name. */
  name: string
  /** A folder with its SKILL.md. */
  skill: string
  /** The folder of the shim, to be put first on the PATH. */
  bin: string
  /** The files and folders that the agent's sandbox must hide. Null if it runs with no sandbox. */
  hidden: string[] | null
}

export interface AgentJob {
  prompt: string
  /** Null for the baseline that has no stack. */
  connection: Connection | null
  /** Set for a command line, if the agent has a shell. */
  shell?: Shell
  model: string | null
  /** Null for a baseline, and where the task has no playbook or the stack no dialect. */
  script: Script | null
  /** The stack's own names for its tools, which an agent may spell otherwise. */
  toolNames: string[]
  /** The calls that the tap has seen so far. Most protocols do not tell a model that a call failed. */
  tapped?: () => Call[]
  /** The files that the task asks to upload, by name. A stack is given them, so only an agent with its own browser needs them. */
  files?: Record<string, string>
  scope: Scope
  settings: AgentOptions
  budget: Budget
  /** By `now()`. Times in the evidence count from here. */
  startedAt: number
  /** The deadline, or an interrupt. The agent then returns at once with what it has. */
  signal: AbortSignal
}

export interface AgentResult {
  claim: Claim
  stop: Stop | null
  /** The prompt as it reached whoever decides, or null if it never got that far. */
  prompt: string | null
  /** By `now()`: the moment of the final answer, which may be well before the agent has shut down. */
  endedAt: number
  files?: EvidenceFiles
}

export interface Agent {
  id: string
  /** Who chooses its moves: a playbook, the model behind the gateway, or something that no witness sees. */
  decides: 'playbook' | 'model' | 'unseen'
  /** How it talks to its model, where that is known beforehand. */
  protocol: ProtocolId | null
  /** It cannot use a stack that is a command line. */
  mcpOnly?: boolean
  /** Set for an agent of the config file. */
  own?: Player['own']
  /** It runs a command line in a shell, and not through one tool. */
  hasShell?: boolean
  /** What a reader of its results should know. */
  note?: string
  /** Installs it if need be, and gives its version. It is called off the clock, before each `run`. */
  install(settings: AgentInstallOptions): Promise<string>
  run(job: AgentJob): Promise<AgentResult>
}

export function emptyClaim(): Claim {
  return { reply: null, calls: [], meta_calls: 0, turns: null, cost_usd: null }
}

export function noHandshake(error: unknown): Stop {
  return { outcome: 'blocked', reason: 'stack_crashed', detail: `no handshake: ${messageOf(error)}` }
}
