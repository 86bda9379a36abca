import { join } from 'node:path'
import type { ToolChange } from '../../reporters/compare/tools.ts'
import { historyOf } from '../../reporters/history/draw.ts'
import type { Board, Row, Trend, View } from '../../reporters/history/schema.ts'
import { changesIn, showPasses, showRank, showRatio, showValue } from '../../reporters/history/wording.ts'
import { count } from '../../reporters/terminal.ts'
import { code, table } from './markdown.ts'
import { RESULTS } from './stored.ts'

const RUNS = join(RESULTS, 'agentic')
const NOTABLE_TOKENS = 50

/** The stored runs are history entries, so these are the figures that `wirebench history` draws from them. */
export function resultsTables(): Record<string, string> {
  const { leaderboards, trends, left_out } = historyOf(RUNS)
  const [board] = leaderboards
  const whole = board?.views.find(({ set, ability, shared }) => set === null && ability === null && !shared)
  const trend = trends.find(({ name, releases }) => name === 'playwright' && releases.length > 1)
  if (!board || !whole || !trend || left_out.length > 0)
    throw new Error(`${RUNS}/history needs whole entries of every stack, and of several releases of playwright`)
  return {
    leaderboard: leaderboard(board, whole),
    costs: costs(board, whole),
    sets: bySet(board, whole),
    releases: releases(trend),
  }
}

function leaderboard(board: Board, { rows, tasks }: View): string {
  const ranks = rows.map(({ rank }) => rank)
  return table(
    ['Rank', 'Stack', `Solved, of ${tasks}`, 'Failed', 'Not judged', 'Task tokens'],
    rows.map((row) => [
      showRank(row.rank, ranks),
      titleOf(board, row),
      count(row.passes),
      count(row.runs - row.passes),
      row.ungraded > 0 ? count(row.ungraded) : '',
      figure(board, row, 'Task tokens'),
    ]),
  )
}

function costs(board: Board, { rows }: View): string {
  const names = ['Task tokens', 'Schema tokens', 'Result tokens', 'Calls']
  const core = board.views.find(({ set, ability }) => set === 'core' && ability === null)
  const timeOf = (id: string): string[] =>
    (core?.rows ?? []).filter(({ stack }) => stack === id).map((row) => figure(board, row, 'Time'))
  return table(
    ['Stack', ...names, 'Time, on `core`'],
    rows.map((row) => [code(row.stack), ...names.map((name) => figure(board, row, name)), ...timeOf(row.stack)]),
  )
}

function bySet({ views }: Board, { rows }: View): string {
  const sets = views.filter(({ set, ability }) => set !== null && ability === null)
  const solved = ({ rows: own }: View, id: string): string[] => own.filter(({ stack }) => stack === id).map(showPasses)
  return table(
    ['Stack', ...sets.map(({ set }) => code(set ?? ''))],
    rows.map(({ stack }) => [code(stack), ...sets.flatMap((view) => solved(view, stack))]),
  )
}

function releases(trend: Trend): string {
  const [schema, task] = [columnOf(trend, 'Schema tokens'), columnOf(trend, 'Task tokens')]
  return table(
    ['Release', 'Schema tokens', 'Task tokens, against the one before', 'What changed'],
    trend.releases.map(({ version, values, step }) => [
      version ?? '',
      count(values[schema]),
      step ? showRatio(step.ratios[task]) : '',
      // The releases met fewer tasks than the latest did, which the page says once.
      step ? changesIn({ ...step, tools: step.tools.filter(isNotable), not_joined: [] }, trend).join(' ') : '',
    ]),
  )
}

function isNotable({ base, head }: ToolChange): boolean {
  return Math.abs((head ?? 0) - (base ?? 0)) >= NOTABLE_TOKENS
}

function titleOf({ stacks }: Board, row: Row): string {
  const { version, learned_dialect } = stacks.find(({ stack }) => stack === row.stack) ?? {}
  return `${code(row.stack)} ${version}${learned_dialect ? ' †' : ''}`
}

function figure(board: Board, row: Row, name: string): string {
  const column = columnOf(board, name)
  const measure = board.measures[column]
  return measure ? showValue(row.costs[column]?.value, measure) : ''
}

function columnOf({ measures }: Pick<Board, 'measures'>, wanted: string): number {
  const column = measures.findIndex(({ name }) => name === wanted)
  if (column < 0) throw new Error(`The stored runs have no measure "${wanted}"`)
  return column
}
