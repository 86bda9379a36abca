import { tokensGained, whatBecameOf } from '../compare/tools.ts'
import { inUnit } from '../report/figures.ts'
import { some } from '../report/wording.ts'
import { describeChange } from '../statistics/wording.ts'
import { count, plural } from '../terminal.ts'
import type { Board, Measure, Origin, Row, Step, Trend, View } from './schema.ts'

const UNITS = { tokens: 'tokens', calls: 'count', time: 'ms', memory: 'bytes' } as const
const MOST_NAMED = 6

export const RANKS =
  'A rank is 1 plus the stacks that a paired test finds better, so stacks that it cannot tell apart share one. A stack has none if wirebench lost over a tenth of its tasks. Costs are medians of the correct runs.'

export function showValue(value: number | null | undefined, { kind }: Measure): string {
  return inUnit(value, UNITS[kind])
}

export function showRatio(ratio: number | null | undefined): string {
  return describeChange({ scale: 'ratio', estimate: ratio ?? null, interval: null })
}

export function showPasses({ passes, runs }: Pick<Row, 'passes' | 'runs'>): string {
  return runs > 0 ? `${count(passes)}/${count(runs)}` : '–'
}

/** "=2" for a rank that several share. */
export function showRank(rank: number | null, all: (number | null)[]): string {
  return rank === null ? '–' : `${all.filter((other) => other === rank).length > 1 ? '=' : ''}${rank}`
}

export function boardTitle({ player, scripted }: Board): string {
  return scripted ? `${player} (a fixed playbook, not a model)` : player
}

export function trendTitle({ suite, kind, name, player }: Trend): string {
  return `${name} (${player ?? `${kind}, ${suite}`})`
}

export function viewTitle({ set, ability, shared, tasks }: View): string {
  const scope = [set && `of the set ${set}`, ability && `that need ${ability}`, shared && 'that every stack ran']
  return [plural(tasks, 'task'), ...scope].filter(Boolean).join(' ')
}

export function marksOf({ learned_dialect, investigation }: Origin): string[] {
  return [...(learned_dialect ? ['learned dialect'] : []), ...(investigation ? ['investigation'] : [])]
}

export function remarksOn({ tasks, ungraded }: Row, view: View): string[] {
  return [
    ...(tasks < view.tasks ? [`ran ${count(tasks)} of these ${plural(view.tasks, 'task')}`] : []),
    ...(ungraded > 0 ? [`${count(ungraded)} lost by wirebench`] : []),
  ]
}

/** What changed in one step, a sentence for each kind of change. */
export function changesIn({ broke, mended, tools, not_joined }: Step, { steady }: Trend): string[] {
  const named = (label: string, names: string[]): string[] =>
    names.length > 0 ? [`${label}: ${some(names, MOST_NAMED)}.`] : []
  const ofTools = [...Map.groupBy(tools, whatBecameOf)].flatMap(([fate, own]) =>
    named(
      `Tools ${fate === 'added' || fate === 'removed' ? fate : `that ${fate}`}`,
      own.map((tool) => `${tool.name} (${tokensGained(tool)})`),
    ),
  )
  return [
    ...named(steady ? 'Broke' : 'Fell, perhaps by chance', broke),
    ...named(steady ? 'Mended' : 'Rose, perhaps by chance', mended),
    ...ofTools,
    ...not_joined,
  ]
}

/** Such as "Since 0.0.79: Task tokens +12%, Calls 0%." A time may have moved with the machine's load, so it is left out. */
export function describeStep({ from, ratios, broke, mended, shared }: Step, { measures }: Trend): string {
  const moved = measures.flatMap(({ name, kind }, index) =>
    kind === 'time' || ratios[index] == null ? [] : `${name.toLowerCase()} ${showRatio(ratios[index])}`,
  )
  const flips = shared > 0 ? `${count(broke.length)} worse and ${count(mended.length)} better of ${count(shared)}` : ''
  return `Since ${from ?? 'an unknown version'}: ${[flips, ...moved].filter(Boolean).join(', ') || 'nothing joins'}.`
}
