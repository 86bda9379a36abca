import { z } from 'zod'
import { intervalSchema } from '../statistics/interval.ts'
import { figureSchema } from './panels.ts'

const leadSchema = z.object({
  title: z.string().describe('Such as "Cheapest"'),
  measure: z.string().describe('The heading of its column'),
  stacks: z.array(z.string()).describe('The leader, and then those that no stack is distinguishably ahead of'),
  certainty: z
    .enum(['clear', 'unclear', 'not_compared'])
    .describe('Clear if the paired test finds the leader ahead of each rival that it was compared with'),
  text: z.string().describe('By how much, and over how many tasks'),
})

/** The first screen: who leads in each measure under one agent and model, and each stack's figures. */
export const overviewSchema = z.object({
  title: z.string(),
  note: z.string(),
  leads: z.array(leadSchema),
  rows: z.array(
    z.object({
      stack: z.string(),
      figures: z
        .array(
          figureSchema.extend({
            share: z.number().describe('The length of its bar, from 0 to 1'),
            interval: intervalSchema.nullable().describe('On the scale of share'),
          }),
        )
        .describe('One for each lead'),
    }),
  ),
})

export type Overview = z.infer<typeof overviewSchema>
export type Lead = z.infer<typeof leadSchema>
