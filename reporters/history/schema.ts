import { z } from 'zod'
import { toolChangeSchema } from '../compare/tools.ts'
import { stampSchema } from '../run-header.ts'
import { intervalSchema } from '../statistics/interval.ts'

const measureSchema = z.object({
  name: z.string(),
  kind: z.enum(['tokens', 'calls', 'time', 'memory']),
  exact: z.boolean().describe('It is of the stack alone, and depends on no task'),
})
const perMeasure = z.array(z.number().nullable())

const originSchema = z.object({
  version: z.string().nullable(),
  entries: z.array(z.string()).describe('Those that its figures come from'),
  measured_at: z.string(),
  investigation: z.boolean().describe('One of those entries failed a publish-readiness gate'),
  learned_dialect: z.boolean(),
})

const rank = z.number().nullable().describe('1, plus the stacks that are distinguishably better. Null if not ranked')

const rowSchema = z.object({
  stack: z.string(),
  tasks: z.number().describe("How many of the view's tasks it ran. It is ranked only if it ran them all"),
  ungraded: z.number().describe("Tasks that were lost through wirebench's own fault, and are in no figure"),
  passes: z.number(),
  runs: z.number(),
  interval: intervalSchema.nullable(),
  rank,
  costs: z.array(z.object({ value: z.number().nullable(), rank })).describe('One for each measure'),
})

const viewSchema = z.object({
  set: z.string().nullable().describe('Null for all sets'),
  ability: z.string().nullable(),
  shared: z.boolean().describe('Only the tasks that every stack ran'),
  tasks: z.number(),
  rows: z.array(rowSchema),
})

const boardSchema = z.object({
  player: z.string().describe('The agent, and its model'),
  scripted: z.boolean(),
  measures: z.array(measureSchema),
  stacks: z.array(
    originSchema.extend({
      stack: z.string(),
      timed: z.boolean().describe('It ran on the machine of the times shown, and started as the others did'),
    }),
  ),
  views: z.array(viewSchema).describe('The one that opens comes first'),
})

const stepSchema = z.object({
  from: z.string().nullable().describe('A version'),
  shared: z.number().describe('The tasks or checks that both ran alike. All but the tools is over these'),
  whole: z.boolean().describe('Those are all that either ran'),
  not_joined: z.array(z.string()).describe('Why some of the two releases could not be set against each other'),
  broke: z.array(z.string()),
  mended: z.array(z.string()),
  ratios: perMeasure.describe('For each measure, the geometric mean of the ratios over the tasks that both solved'),
  tools: z.array(toolChangeSchema),
})

const trendSchema = z.object({
  suite: z.string(),
  kind: z.enum(['stack', 'browser']),
  name: z.string(),
  player: z.string().nullable(),
  steady: z.boolean().describe('If not, a task may flip by chance'),
  measures: z.array(measureSchema),
  releases: z.array(
    originSchema.extend({
      passes: z.number(),
      runs: z.number(),
      values: perMeasure.describe('For each measure, the median of the correct runs'),
      step: stepSchema.nullable().describe('From the release before'),
    }),
  ),
  drift: stepSchema.nullable().describe('To the latest release from the earliest that joins it, if not the one before'),
})

/** `history.json` */
export const historySchema = stampSchema.extend({
  entries: z.number().describe('How many were drawn'),
  left_out: z.array(z.object({ id: z.string(), reason: z.string() })),
  leaderboards: z.array(boardSchema).describe('One for each agent and model, of the latest release of each stack'),
  trends: z.array(trendSchema),
})

export type History = z.infer<typeof historySchema>
export type Measure = z.infer<typeof measureSchema>
export type Origin = z.infer<typeof originSchema>
export type Board = z.infer<typeof boardSchema>
export type View = z.infer<typeof viewSchema>
export type Row = z.infer<typeof rowSchema>
export type Trend = z.infer<typeof trendSchema>
export type Step = z.infer<typeof stepSchema>
