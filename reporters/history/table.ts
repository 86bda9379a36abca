import { paint, plain, table } from '../terminal.ts'
import type { Board, History, View } from './schema.ts'
import {
  boardTitle,
  describeStep,
  marksOf,
  RANKS,
  remarksOn,
  showPasses,
  showRank,
  showValue,
  trendTitle,
  viewTitle,
} from './wording.ts'

const MOST_LEFT_OUT = 5

export function historyText({ leaderboards, trends, left_out }: History): string {
  const boards = leaderboards.flatMap((board) =>
    board.views.slice(0, 1).map((view) => {
      const { head, rows } = cellsOf(board, view)
      const title = paint('bold', plain(`${boardTitle(board)}, on ${viewTitle(view)}`))
      return `${title}\n${table(
        head,
        rows.map((row) => row.map(plain)),
        2,
      )}`
    }),
  )
  const steps = trends.flatMap((trend) => {
    const latest = trend.releases.at(-1)
    if (!latest?.step) return []
    const lines = [latest.step, ...(trend.drift ? [trend.drift] : [])].map((step) => describeStep(step, trend))
    return [`${trendTitle(trend)} ${latest.version ?? ''}`, ...lines.map((line) => `  ${line}`)].map(plain).join('\n')
  })
  const leftOut = left_out.slice(0, MOST_LEFT_OUT).map(({ id, reason }) => plain(`${id} is left out: ${reason}.`))
  if (left_out.length > MOST_LEFT_OUT) leftOut.push(`history.json names all ${left_out.length} that are left out.`)
  return [...boards, boards.length > 0 && RANKS, ...steps, leftOut.length > 0 && paint('yellow', leftOut.join('\n'))]
    .filter(Boolean)
    .join('\n\n')
}

/** A view as text. Its first two columns are the rank and the stack. */
export function cellsOf({ measures, stacks }: Board, view: View): { head: string[]; rows: string[][] } {
  const ranks = view.rows.map(({ rank }) => rank)
  const rows = view.rows.map((row) => {
    const origin = stacks.find(({ stack }) => stack === row.stack)
    const notes = [...(origin ? marksOf(origin) : []), ...remarksOn(row, view)].join(', ')
    return [
      showRank(row.rank, ranks),
      [row.stack, origin?.version, notes && `(${notes})`].filter(Boolean).join(' '),
      showPasses(row),
      ...measures.map((measure, index) => showValue(row.costs[index]?.value, measure)),
    ]
  })
  return { head: ['Rank', 'Stack', 'Correct', ...measures.map(({ name }) => name)], rows }
}
