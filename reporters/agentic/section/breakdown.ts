import { ABILITIES } from '../../../fixtures/tasks/abilities.ts'
import { notMeasured, percent } from '../../report/figures.ts'
import type { Figure, Panel } from '../../report/panels.ts'
import { count } from '../../terminal.ts'
import { abilityLines, type Line, setLines } from '../breakdown-rows.ts'
import type { AgenticDocument } from '../schema.ts'
import type { Player } from './players.ts'

const MEANINGS = new Map<string, string>(Object.entries(ABILITIES))

export function breakdownOf({ title, scripted, arms }: Player, document: AgenticDocument): Panel[] {
  const stacks = arms.map(({ stack }) => stack)
  const table = (kind: string, note: string, lines: Line[]): Panel[] => {
    const rows = lines.map(({ label, shares }) => [
      { text: label, note: kind === 'Ability' ? MEANINGS.get(label) : undefined },
      ...shares.map(figureOf),
    ])
    return rows.length > 0
      ? [{ kind: 'table', title: `By ${kind.toLowerCase()}: ${title}`, note, head: [kind, ...stacks], rows }]
      : []
  }
  const guesses =
    !scripted && document.tasks.some(({ chance }) => chance !== null)
      ? ' Tasks that guessing can pass are left out.'
      : ''
  return [
    ...table('Set', 'Correct runs in each set of tasks.', setLines(document, title, stacks)),
    ...table(
      'Ability',
      `Correct runs of the tasks that need each ability. A task counts under all that it needs, so a failure may be owed to another of them.${guesses}`,
      abilityLines(document, title, stacks),
    ),
  ]
}

function figureOf(share: Line['shares'][number]): Figure {
  if (!share?.graded_runs) return notMeasured('no graded run')
  const value = share.correct_runs / share.graded_runs
  const tone = value === 1 ? 'good' : value >= 0.5 ? 'warn' : 'bad'
  return {
    text: `${count(share.correct_runs)} of ${count(share.graded_runs)}`,
    value,
    tone,
    note: share.chance ? `${percent(share.chance)} by chance` : undefined,
  }
}
