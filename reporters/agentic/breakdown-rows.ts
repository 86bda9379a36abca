import type { Share } from './breakdown.ts'
import { playerTitle, stackTitle } from './rows.ts'
import type { AgenticDocument } from './schema.ts'

/** One line of a table whose columns are stacks. */
export interface Line {
  label: string
  shares: ((Share & { chance?: number | null }) | undefined)[]
}

/** None if there is one line only, which would repeat the totals. */
export function setLines({ by_set }: AgenticDocument, player: string, stacks: string[]): Line[] {
  const lines = linesOf(by_set ?? [], player, stacks, ({ set, chance }) =>
    chance === null ? set : `${set}, guessable`,
  )
  return lines.length > 1 ? lines : []
}

export function abilityLines({ by_ability }: AgenticDocument, player: string, stacks: string[]): Line[] {
  return linesOf(by_ability ?? [], player, stacks, ({ ability }) => ability)
}

function linesOf<Own extends Share>(
  shares: Own[],
  player: string,
  stacks: string[],
  labelOf: (share: Own) => string,
): Line[] {
  const groups = Map.groupBy(
    shares.filter((share) => playerTitle(share) === player),
    labelOf,
  )
  return Array.from(groups, ([label, own]) => ({
    label,
    shares: stacks.map((id) => own.find((share) => stackTitle(share) === id)),
  }))
}
