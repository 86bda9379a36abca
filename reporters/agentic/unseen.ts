import type { Player } from '../../setup/agents/player.ts'

const UNEQUAL =
  'An agent that brings its own browser also chooses its version and viewport, and is not paired with any stack.'

/** What no witness sees of this player, and why. Null if they see all of it. */
export function unseenOf({ own, model }: Player): string | null {
  if (!own) return null
  const reasons = [
    ...(own.browser ? ['It brings its own browser, so its calls and their results were not seen.'] : []),
    ...(model === null ? ['It does not use the gateway, so its model and what that read were not seen.'] : []),
  ]
  return reasons.join(' ') || null
}

export function notesOnUnseen(players: Player[]): string[] {
  const notes = players.flatMap((player) => {
    const unseen = unseenOf(player)
    return unseen ? `${player.agent}: ${unseen}` : []
  })
  return [...new Set(notes), ...(players.some(({ own }) => own?.browser) ? [UNEQUAL] : [])]
}
