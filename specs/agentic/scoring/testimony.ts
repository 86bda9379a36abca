import type { SiteEvent } from '../../../fixtures/site.ts'
import type { Cell } from '../plan-schema.ts'
import type { Conversation } from '../../../setup/witnesses/tap/conversation.ts'
import type { Frame } from '../../../setup/witnesses/tap/frames.ts'
import type { CellFile } from '../cell-file.ts'
import type { Stop } from '../../../setup/witnesses/stop.ts'

/** What the witnesses and the agent say of one cell. */
export interface Testimony {
  cell: Cell
  /** A playbook decided, with or without an agent in between. */
  scripted: boolean
  /** The agent is a user's, and gives no account of its calls. */
  isOwn: boolean
  file: CellFile
  frames: Frame[]
  conversation: Conversation
  events: SiteEvent[]
  /** Set if the model was not offered exactly the stack's tools. */
  unfairOffer: Stop | null
  /** Set if the site was reached with no browser. */
  noBrowser?: Stop | null
}
