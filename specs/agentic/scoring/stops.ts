import type { SiteEvent } from '../../../fixtures/site.ts'
import type { Stop } from '../../../setup/agents/agent.ts'
import type { Cell } from '../../../setup/evidence/agentic-plan.ts'
import type { Conversation } from '../../../setup/tap/conversation.ts'
import { failureOf } from '../../../setup/tap/failure.ts'
import type { Frame } from '../../../setup/tap/frames.ts'
import type { CellFile } from '../cell-file.ts'

/** What the witnesses and the agent say of one cell. */
export interface Testimony {
  cell: Cell
  /** A playbook decided, with or without an agent in between. */
  scripted: boolean
  file: CellFile
  frames: Frame[]
  conversation: Conversation
  events: SiteEvent[]
  /** Set if the model was not offered exactly the stack's tools. */
  unfairOffer: Stop | null
}

/** Why the cell cannot be graded on its answer alone, if so, and how many messages the tap could not read. */
export function stopsOf(
  { file, conversation, unfairOffer }: Testimony,
  _scoring: number,
): { stops: Stop[]; unread: number } {
  const failure = failureOf(conversation, file.duration_ms)
  const stops = [file.stop, unfairOffer].filter((stop) => stop !== null)
  if (!failure) return { stops, unread: 0 }
  // The tap's account of a failure goes first, as it names the cause where the agent saw only the effect.
  const effects = ['agent_failed', 'tools_missing']
  return {
    stops: [{ outcome: 'blocked', ...failure }, ...stops.filter(({ reason }) => !effects.includes(reason))],
    unread: 0,
  }
}
