import type { Lead } from '../../report/overview.ts'
import { some } from '../../report/wording.ts'
import type { Change } from '../../statistics/paired.ts'
import { describeChange } from '../../statistics/wording.ts'
import { plural } from '../../terminal.ts'
import { COMPARED, type Compared } from '../pairing.ts'
import type { Player } from './players.ts'

/** A paired comparison, seen from one of its two stacks. */
interface Duel {
  rival: string
  change: Pick<Change, 'scale' | 'estimate' | 'interval' | 'no_interval' | 'n'>
  /** Above 0 if the stack did better. */
  edge: number
  result: 'won' | 'lost' | 'open'
}

/**
 * The leader is the stack that does best against its closest rival, among those that no rival beats. Medians play no part,
 * since each stack's is over the tasks that it solved.
 */
export function leadIn(player: Player, quantity: Compared, title: string): Lead {
  const entrants = player.arms
    .map(({ stack }) => ({ stack, duels: duelsOf(player, stack, quantity) }))
    .filter(({ duels }) => duels.length > 0)
  const unbeaten = entrants
    .filter(({ duels }) => duels.every(({ result }) => result !== 'lost'))
    .sort((a, b) => b.duels.length - a.duels.length || (b.duels[0]?.edge ?? 0) - (a.duels[0]?.edge ?? 0))
  const [leader] = unbeaten
  const open = leader?.duels.filter(({ result }) => result === 'open') ?? []
  const closest = open[0] ?? leader?.duels[0]
  const heading = { title, measure: COMPARED[quantity] }
  if (!leader || !closest) {
    const text =
      entrants.length > 0 ? 'Each stack is behind another, on the tasks that the two share.' : whyNot(quantity)
    return { ...heading, stacks: [], certainty: entrants.length > 0 ? 'unclear' : 'not_compared', text }
  }

  const apart = player.arms
    .map(({ stack }) => stack)
    .filter((stack) => stack !== leader.stack && !leader.duels.some(({ rival }) => rival === stack))
  const { change, rival, edge } = closest
  const isTooFew = open.length > 0 && change.no_interval === 'too_few'
  const tasks = plural(change.n, 'task') + (isTooFew ? ', which is too few to tell' : '')
  const level = unbeaten.filter(({ stack }) => open.some((duel) => duel.rival === stack))
  return {
    ...heading,
    stacks: [leader, ...level].map(({ stack }) => stack),
    certainty: open.length === 0 ? 'clear' : 'unclear',
    text: [
      edge === 0
        ? `${leader.stack} is level with ${rival} over ${tasks}.`
        : `${leader.stack} is ${describeChange(change)} against ${rival}, over ${tasks}.`,
      ...(apart.length > 0 ? [`Not compared with ${some(apart)}.`] : []),
    ].join(' '),
  }
}

function whyNot(quantity: Compared): string {
  if (quantity === 'correct_rate') return 'No two stacks were graded on the same task.'
  return `No two stacks solved the same task${quantity === 'duration_ms' ? ' and were timed alike' : ''}.`
}

/** The closest first. */
function duelsOf({ comparisons }: Player, stack: string, quantity: Compared): Duel[] {
  const duels = comparisons.flatMap((pair): Duel[] => {
    if (pair.stack !== stack && pair.against !== stack) return []
    const change = pair.stack === stack ? pair[quantity] : reversed(pair[quantity])
    if (change.estimate === null) return []
    const edge = change.scale === 'ratio' ? -Math.log(change.estimate) : change.estimate
    const result = change.verdict === 'not_distinguishable' ? 'open' : edge > 0 ? 'won' : 'lost'
    return [{ rival: pair.stack === stack ? pair.against : pair.stack, change, edge, result }]
  })
  return duels.sort((a, b) => a.edge - b.edge)
}

function reversed(change: Change): Change {
  const turn = (value: number): number => (change.scale === 'ratio' ? 1 / value : -value)
  const { estimate, interval } = change
  return {
    ...change,
    estimate: estimate === null ? null : turn(estimate),
    interval: interval && { low: turn(interval.high), high: turn(interval.low) },
  }
}
