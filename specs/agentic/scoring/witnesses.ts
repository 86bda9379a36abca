import { isOfferedAs } from '../../../setup/witnesses/gateway/delivery.ts'
import type { Stop } from '../../../setup/witnesses/stop.ts'
import type { Testimony } from './testimony.ts'

/** A playbook's calls are known, so a tap that saw others, or none, has measured something else. */
export function disagreementIn(testimony: Testimony): Stop | null {
  const { file, conversation } = testimony
  const seen = conversation.calls.map(({ tool }) => tool)
  const { calls: claimed, reply } = file.claim
  const parting = partingOf(seen, claimed)
  // An agent that is stopped may have announced a call and not sent it, or the reverse.
  const inFlight = reply === null ? 1 : 0
  // Calls that are made to a dead server, or that the agent denies itself, never reach the wire.
  const agree =
    linkBroke(testimony) || file.stop?.reason === 'permission_denied'
      ? isAmong(seen.slice(0, seen.length - inFlight), claimed)
      : parting === Math.min(seen.length, claimed.length) && Math.abs(seen.length - claimed.length) <= inFlight
  if (!agree) {
    return disagree(
      `the agent made ${claimed.length} calls and the tap saw ${seen.length}. ` +
        `Call ${parting + 1} is ${claimed[parting] ?? 'missing'} to the agent, and ${seen[parting] ?? 'missing'} to the tap`,
    )
  }
  return bypassIn(testimony)
}

/** The agent reached the site by some other way than the stack, which would get the credit. */
export function bypassIn(testimony: Testimony): Stop | null {
  const { file, conversation, events } = testimony
  const bypassed = conversation.calls.length === 0 && file.claim.reply !== null && !linkBroke(testimony) && !file.stop
  return bypassed && events.some(({ kind }) => kind === 'request')
    ? disagree('the site was visited, and the tap saw no call')
    : null
}

function linkBroke({ conversation }: Testimony): boolean {
  return conversation.events.some(
    (event) => event.kind === 'limit' || event.kind === 'unreachable' || (event.kind === 'exit' && event.early),
  )
}

function disagree(detail: string): Stop {
  return { outcome: 'harness_error', reason: 'witnesses_disagree', detail }
}

/** How many calls the two lists share from their start. */
function partingOf(seen: string[], claimed: string[]): number {
  const index = seen.findIndex((tool, at) => !isOfferedAs(tool, claimed[at] ?? ''))
  return index < 0 ? seen.length : index
}

function isAmong(seen: string[], claimed: string[]): boolean {
  let found = 0
  for (const name of claimed) if (found < seen.length && isOfferedAs(seen[found] ?? '', name)) found++
  return found === seen.length
}
