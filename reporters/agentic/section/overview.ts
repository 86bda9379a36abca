import type { Lead, Overview } from '../../report/overview.ts'
import type { Figure } from '../../report/panels.ts'
import { leadIn } from './leads.ts'
import { correctness, type Player, timeOf, tokensOf } from './players.ts'

export function leadsOf(player: Player): Record<'correct' | 'cost' | 'time', Lead> {
  return {
    correct: leadIn(player, 'correct_rate', 'Most correct'),
    cost: leadIn(player, player.costs[0], 'Cheapest'),
    time: leadIn(player, 'duration_ms', 'Fastest'),
  }
}

export function overviewOf(player: Player): Overview {
  const { title, scripted, arms, costs } = player
  const tokens = arms.map((arm) => ({ ...tokensOf(arm, costs[0]), note: undefined }))
  const times = arms.map(timeOf)
  const bar = (all: Figure[], index: number): Overview['rows'][number]['figures'][number] => {
    const figure = all[index] ?? { text: '–' }
    const longest = Math.max(...all.map(({ value }) => value ?? 0))
    return { ...figure, share: longest > 0 ? (figure.value ?? 0) / longest : 0, interval: null }
  }
  const rows = arms.map((arm, index) => ({
    stack: arm.stack,
    figures: [
      { ...correctness(arm), share: arm.correct_rate ?? 0, interval: arm.correct_interval },
      bar(tokens, index),
      bar(times, index),
    ],
  }))
  const share = ({ figures }: (typeof rows)[number], column: number): number => figures[column]?.share ?? 0
  return {
    title: scripted ? `${title} (a fixed playbook, not a model)` : title,
    note: "Tokens and time are medians of each stack's own correct runs. A lead is judged task by task, with its 95% interval.",
    leads: Object.values(leadsOf(player)),
    rows: rows.sort((a, b) => share(b, 0) - share(a, 0) || share(a, 1) - share(b, 1)),
  }
}
