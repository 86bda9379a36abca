import { z } from 'zod'
import { ABILITIES } from '../../fixtures/tasks/abilities.ts'
import { type AgenticPlan, armSchema } from '../../specs/agentic/plan-schema.ts'
import { mean } from 'simple-statistics'
import { guessableIn } from './headline.ts'
import { groupRows, recordsOf, type Row } from './rows.ts'
import { graded } from './tally.ts'

const shareSchema = armSchema.extend({
  tasks: z.number(),
  graded_runs: z.number(),
  correct_runs: z.number(),
})

export const bySetSchema = shareSchema.extend({
  set: z.string(),
  chance: z
    .number()
    .nullable()
    .describe("A set's tasks that guessing can pass have a line of their own, and this is their mean chance"),
})

export const byAbilitySchema = shareSchema.extend({ ability: z.string() })

export type Share = z.infer<typeof shareSchema>

type Tasks = AgenticPlan['tasks']

export function bySet(tasks: Tasks, rows: Row[]): z.infer<typeof bySetSchema>[] {
  const parts = Map.groupBy(tasks, ({ set }) => set).entries()
  return [...parts].flatMap(([set, own]) =>
    [own.filter(({ chance }) => chance === null), own.filter(({ chance }) => chance !== null)].flatMap((part) =>
      armsOn(part, rows).map(([share, ran]) => {
        const chances = ran.flatMap(({ chance }) => chance ?? [])
        return { set, chance: chances.length > 0 ? mean(chances) : null, ...share }
      }),
    ),
  )
}

/** A task counts under each ability that it needs. One that guessing can pass counts only for a playbook, which does not guess. */
export function byAbility(tasks: Tasks, rows: Row[]): z.infer<typeof byAbilitySchema>[] {
  const guessable = guessableIn(tasks)
  const counted = rows.filter(({ task, scripted }) => scripted || !guessable.has(task))
  const needed = new Set([...Object.keys(ABILITIES), ...tasks.flatMap(({ abilities }) => abilities ?? [])])
  return [...needed].flatMap((ability) =>
    armsOn(
      tasks.filter(({ abilities }) => abilities?.includes(ability)),
      counted,
    ).map(([share]) => ({ ability, ...share })),
  )
}

/** Each arm's share of these tasks, and those of them that it ran. */
function armsOn(tasks: Tasks, rows: Row[]): [Share, Tasks][] {
  const ids = new Set(tasks.map(({ id }) => id))
  const arms = groupRows(
    rows.filter(({ task }) => ids.has(task)),
    ({ agent, model, stack }) => [agent, model, stack],
  )
  return arms.map(([{ agent, model, stack }, own]) => {
    const [runs, ran] = [graded(recordsOf(own)), new Set(own.map(({ task }) => task))]
    const correct_runs = runs.filter(({ correct }) => correct).length
    return [
      { agent, model, stack, tasks: ran.size, graded_runs: runs.length, correct_runs },
      tasks.filter(({ id }) => ran.has(id)),
    ]
  })
}
