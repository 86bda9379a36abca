import { scoredFailureOf } from '../../../setup/witnesses/tap/failure.ts'
import { describeUnread, unreadIn } from '../../../setup/witnesses/tap/unread.ts'
import type { Stop } from '../../../setup/witnesses/stop.ts'
import { bypassIn, disagreementIn } from './witnesses.ts'
import type { Testimony } from './testimony.ts'

/** Why the cell cannot be graded on its answer alone, if so, and how many messages the tap could not read. */
export function stopsOf(testimony: Testimony, scoring: number): { stops: Stop[]; unread: number } {
  const unread = unreadIn(testimony.frames)
  const stops = endingsOf(testimony, scoring)
  if (testimony.isOwn && testimony.cell.stack !== null) stops.push(...[bypassIn(testimony) ?? []].flat())
  // A model's cell cannot be had again by running it again, so it keeps its outcome and the run fails a gate.
  if (scoring === 1 || !testimony.scripted) return { stops, unread: unread.length }
  const doubt: Stop | null =
    unread.length > 0
      ? { outcome: 'harness_error', reason: 'unread_message', detail: describeUnread(unread) }
      : testimony.isOwn
        ? null
        : disagreementIn(testimony)
  return { stops: doubt ? [...stops, doubt] : stops, unread: unread.length }
}

function endingsOf({ file, conversation, unfairOffer, noBrowser = null }: Testimony, scoring: number): Stop[] {
  const failure = scoredFailureOf(conversation, scoring, file.duration_ms)
  const stops = [noBrowser, file.stop, unfairOffer].filter((stop) => stop !== null)
  if (!failure) return stops
  // The tap's account of a failure goes first, as it names the cause where the agent saw only the effect.
  const effects = ['agent_failed', 'tools_missing']
  return [{ outcome: 'blocked', ...failure }, ...stops.filter(({ reason }) => !effects.includes(reason))]
}
