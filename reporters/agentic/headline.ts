import type { AgenticPlan } from '../../specs/agentic/plan-schema.ts'
import { plural } from '../terminal.ts'
import { playerTitle } from './rows.ts'

type Tasks = Pick<AgenticPlan['tasks'][number], 'id' | 'chance'>[]

interface Entry {
  agent: string
  model: string | null
  task: string
}

export function guessableIn(tasks: Tasks): Set<string> {
  return new Set(tasks.filter(({ chance }) => chance !== null).map(({ id }) => id))
}

/** The entries of tasks that guessing cannot pass. An agent that ran no such task keeps what it has. */
export function inHeadline<Own extends Entry>(entries: Own[], tasks: Tasks): Own[] {
  const guessable = guessableIn(tasks)
  const hasOthers = new Set(entries.filter(({ task }) => !guessable.has(task)).map(playerTitle))
  return entries.filter((entry) => !guessable.has(entry.task) || !hasOthers.has(playerTitle(entry)))
}

export function chanceNotes(entries: Entry[], tasks: Tasks): string[] {
  const guessable = guessableIn(tasks)
  const ran = new Set(entries.map(({ task }) => task)).intersection(guessable)
  if (ran.size === 0) return []
  const kept = new Set(
    inHeadline(entries, tasks)
      .filter(({ task }) => guessable.has(task))
      .map(playerTitle),
  )
  const consequence =
    kept.size > 0
      ? `No other task ran under ${[...kept].join(', ')}, so its totals may hold lucky guesses`
      : 'The totals and the comparisons leave those out'
  return [`Guessing can pass ${plural(ran.size, 'task')} of this run. ${consequence}.`]
}
