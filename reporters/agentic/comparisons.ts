import { z } from 'zod'
import { intervalSchema, noIntervalSchema } from '../statistics/interval.ts'
import { changeSchema, judgeTogether, type Paired } from '../statistics/paired.ts'
import { clusteredInterval, passK } from '../statistics/rates.ts'
import { type ArmTasks, pairArms, perCompared } from './pairing.ts'

const NOTHING: Paired = { scale: 'ratio', pairs: [] }
const NOT_MEASURED = judgeTogether([])(NOTHING)

export const comparisonSchema = z.object({
  agent: z.string(),
  model: z.string().nullable(),
  scripted: z.boolean(),
  stack: z.string(),
  against: z.string().describe('Each change is from this stack to the other'),
  ...perCompared(() => changeSchema),
  // Files of scoring version 1 lack these.
  task_tokens: changeSchema.default(NOT_MEASURED),
  cached_task_tokens: changeSchema.default(NOT_MEASURED),
  result_tokens: changeSchema.default(NOT_MEASURED),
})

export const standingSchema = z.object({
  rank: z
    .number()
    .nullable()
    .describe('1, plus the stacks that are distinguishably more correct under this agent and model'),
  graded_tasks: z.number(),
  correct_interval: intervalSchema
    .nullable()
    .describe("Of correct_rate: Wilson's, at the number of independent runs that its families of tasks are worth"),
  correct_no_interval: noIntervalSchema,
  pass_k: z.array(z.object({ k: z.number(), rate: z.number() })).describe('The chance that k runs of a task all pass'),
})

export type Comparison = z.infer<typeof comparisonSchema>

/** Every pair of the stacks that one agent and model ran on. */
export function compareStacks(
  all: ArmTasks[],
  scripted: boolean,
  timesPair: (one: string, other: string) => boolean,
): Comparison[] {
  const arms = all.flatMap(({ stack, ...arm }) => (stack === null ? [] : { ...arm, stack }))
  const pairs = arms.flatMap((before, index) =>
    arms.slice(index + 1).map((after) => ({
      before,
      after,
      paired: { ...pairArms(before, after), ...(!timesPair(before.stack, after.stack) && { duration_ms: NOTHING }) },
    })),
  )
  const judges = perCompared((quantity) => judgeTogether(pairs.map(({ paired }) => paired[quantity])))
  return pairs.map(({ before, after: { agent, model, stack }, paired }) => ({
    agent,
    model,
    scripted,
    stack,
    against: before.stack,
    ...perCompared((quantity) => judges[quantity](paired[quantity])),
  }))
}

export function standingOf(arm: ArmTasks, comparisons: Comparison[]): z.infer<typeof standingSchema> {
  const tasks = [...arm.tasks.values()]
  const { interval, no_interval } = clusteredInterval(tasks)
  const defeats = comparisons.filter(
    ({ agent, model, stack, against, correct_rate: { verdict } }) =>
      agent === arm.agent &&
      model === arm.model &&
      ((stack === arm.stack && verdict === 'lower') || (against === arm.stack && verdict === 'higher')),
  )
  return {
    rank: tasks.length > 0 && arm.stack !== null ? defeats.length + 1 : null,
    graded_tasks: tasks.length,
    correct_interval: interval,
    correct_no_interval: no_interval,
    pass_k: passK(tasks),
  }
}
