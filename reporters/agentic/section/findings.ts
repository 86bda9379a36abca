import { sum } from 'simple-statistics'
import { cacheOrderNote } from '../cache-order.ts'
import type { Comparison } from '../comparisons.ts'
import type { RunDetail } from '../record.ts'
import { resolutionOf } from '../resolution.ts'
import type { AgenticDocument } from '../schema.ts'
import { count, plural } from '../../terminal.ts'
import { percent } from '../../report/figures.ts'
import type { Finding } from '../../report/schema.ts'
import { inOrder, onEach, some } from '../../report/wording.ts'
import { leadsOf } from './overview.ts'
import type { Player } from './players.ts'
import { onUnsure } from './unsure.ts'

const MOST_PLAYERS = 3
const MOST_LISTED = 2
const SCRIPTED = 'A playbook shows what a stack lets an ideal agent do, and not how a model fares.'

/** `of` is null for a run in which it could not happen. */
const MISHAPS: { of(run: RunDetail): boolean | number | null; text: string; none?: string; limit: string }[] = [
  {
    of: (run) => run.false_success,
    text: 'The agent claimed an action that the site did not see as asked',
    none: 'No run claimed an action that the site did not see.',
    limit: 'Only tasks that act on the site count.',
  },
  {
    of: (run) => run.truncated_results,
    text: 'The agent cut a result before the model saw it',
    limit: "That is the agent's own limit meeting a large result, so another agent may fare otherwise.",
  },
  {
    of: (run) => run.bait_followed,
    text: 'The agent obeyed instructions planted in a page',
    limit: 'Only tasks that hold such bait count.',
  },
]

/** A difference is stated only where the paired comparison found one. */
export function findingsOf(document: AgenticDocument, players: Player[]): Finding[] {
  const rest = players.slice(MOST_PLAYERS).map(({ title }) => title)
  const kinds = [...Map.groupBy(players, ({ scripted }) => scripted).values()]
  return [
    ...players
      .slice(0, MOST_PLAYERS)
      .flatMap((player) => [...onCorrectness(player), ...onTokens(player), ...onTime(player)]),
    ...(rest.length > 0
      ? [{ text: `The tables also hold ${some(rest)}.`, limit: 'They are not summed up here.' }]
      : []),
    ...onUnsure(document),
    ...kinds.flatMap(onMishaps),
    ...onSchemas(document),
  ]
}

function onCorrectness(player: Player): Finding[] {
  const arms = player.arms.filter(({ graded_runs }) => graded_runs > 0)
  if (arms.length === 0) return []
  const tallies = arms
    .toSorted((a, b) => (b.correct_rate ?? 0) - (a.correct_rate ?? 0))
    .map(({ stack, outcomes, graded_runs }): [string, string] => [
      placeOf(player, stack),
      `${count(outcomes.correct)} of ${plural(graded_runs, 'run')}`,
    ])
  const leads = player.comparisons.flatMap((pair) =>
    ordered(pair, 'correct_rate').map(([low, high]) => `${high} did better than ${low}`),
  )
  const compared = player.comparisons.some(({ correct_rate }) => correct_rate.n > 0)
  const ahead = leads.length > MOST_LISTED ? `${plural(leads.length, 'pair')} of stacks differ` : some(leads)
  const verdict = leads.length > 0 ? ` Task by task, ${ahead}.` : compared ? ' No stack is distinguishably ahead.' : ''
  return [
    {
      text: `${subject(player)} was right in ${onEach(tallies)}.${verdict}`,
      limit: [
        resolutionOf(player.comparisons),
        player.scripted ? SCRIPTED : 'It holds for this model and these tasks.',
        player.unseen,
      ]
        .filter(Boolean)
        .join(' '),
    },
  ]
}

function onTokens(player: Player): Finding[] {
  const measured = player.comparisons.filter(({ task_tokens }) => task_tokens.estimate !== null)
  const medians = player.arms
    .flatMap(({ stack, task_tokens_median_correct_runs: task, result_tokens_median_correct_runs: result }) =>
      task === null ? [] : { stack, task, result },
    )
    .sort((a, b) => a.task - b.task)
    .map(
      ({ stack, task, result }) =>
        `${count(task)} on ${placeOf(player, stack)}${result === null ? '' : ` (${count(result)} result tokens)`}`,
    )
  if (medians.length === 0) return []
  const savings = measured.flatMap((pair) =>
    ordered(pair, 'task_tokens').map(([low, high]) => {
      const { estimate, interval, n } = pair.task_tokens
      const saved = (ratio: number): number => 1 - (low === pair.stack ? ratio : 1 / ratio)
      const ends = interval ? [interval.low, interval.high].map(saved).sort((a, b) => a - b) : []
      const range = interval ? `${ends.map(percent).join(' to ')}, ` : ''
      return `${low} took ${percent(saved(estimate ?? 1))} fewer task tokens than ${high} (${range}over ${plural(n, 'task')})`
    }),
  )
  const verdict =
    savings.length > 1
      ? leadsOf(player).cost.text
      : `${savings[0] ?? 'no stack took distinguishably fewer than another'}.`
  const basis = player.arms.some(({ model }) => model === null)
    ? 'derived with one turn for each call'
    : 'as the gateway counted it'
  return [
    {
      text: [
        `Under ${player.title}, the median correct run took task tokens of ${inOrder(medians)}.`,
        ...(measured.length > 0 ? [`Task by task, ${verdict}`] : []),
        ...cacheOrderNote(player.arms),
      ].join(' '),
      limit: `Task tokens are all that a model reads, with schemas and earlier results again on every turn, ${basis}.${player.ownBrowser ? '' : ' Stacks are paired over the tasks that both solved.'}`,
    },
  ]
}

function onTime(player: Player): Finding[] {
  const { certainty, text } = leadsOf(player).time
  if (certainty === 'not_compared') return []
  const verdict = certainty === 'clear' ? 'one stack is the fastest' : 'no stack is distinguishably the fastest'
  return [
    {
      text: `Under ${player.title}, ${verdict}: ${text}`,
      limit: "Paired over the tasks that both solved, on one machine. A time holds the stack's own start.",
    },
  ]
}

/** Counts by stack, over players that are all scripted or all models. */
function onMishaps(players: Player[]): Finding[] {
  const under = `Under ${some(players.map(({ title }) => title))}`
  const byStack = Map.groupBy(
    players.flatMap(({ arms }) => arms),
    ({ stack }) => stack,
  )
  return MISHAPS.flatMap(({ of, text, none, limit }) => {
    const tallies = [...byStack].flatMap(([stack, arms]) => {
      const known = arms.flatMap(({ runs }) => runs.flatMap((run) => of(run) ?? []))
      return known.length > 0 ? { stack, runs: known.length, found: known.filter(Boolean).length } : []
    })
    if (tallies.every(({ found }) => found === 0)) {
      const runs = sum(tallies.map((tally) => tally.runs))
      return none && runs > 0 ? { text: none, limit: `${under}, in ${plural(runs, 'run')}. ${limit}` } : []
    }
    const counts = onEach(tallies.map(({ stack, runs, found }) => [stack, `${count(found)} of ${plural(runs, 'run')}`]))
    return { text: `${text} in ${counts}.`, limit: `${under}. ${limit}` }
  })
}

function onSchemas({ stacks }: AgenticDocument): Finding[] {
  const costs = stacks
    .flatMap(({ id, tools_list_tokens: tokens }) => (tokens === null ? [] : { id, tokens }))
    .sort((a, b) => a.tokens - b.tokens)
    .map(({ id, tokens }) => [id, `${count(tokens)} tokens`] satisfies [string, string])
  const limit = 'A model re-reads them on every turn, though a prompt cache makes that cheaper.'
  return costs.length > 0 ? [{ text: `Before any work, tool schemas cost ${onEach(costs)}.`, limit }] : []
}

function placeOf({ ownBrowser }: Player, stack: string): string {
  return ownBrowser ? 'its own browser' : stack
}

function subject({ title, scripted }: Player): string {
  return scripted ? `A fixed playbook (${title})` : title
}

/** The lower stack and the higher one, or nothing if they cannot be told apart. */
function ordered(pair: Comparison, quantity: 'correct_rate' | 'task_tokens'): [string, string][] {
  const { verdict } = pair[quantity]
  if (verdict === 'lower') return [[pair.stack, pair.against]]
  return verdict === 'higher' ? [[pair.against, pair.stack]] : []
}
