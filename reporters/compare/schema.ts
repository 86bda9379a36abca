import { z } from 'zod'
import { versionSourceSchema } from '../../setup/stacks/version.ts'
import { added } from '../added.ts'
import { stampSchema } from '../run-header.ts'
import { changeSchema } from '../statistics/paired.ts'
import { toolChangeSchema } from './tools.ts'

const thresholdsSchema = z.object({
  correctness: z.number().describe('Points by which a pass rate may fall'),
  tokens: z.number().describe('Percent by which it may rise'),
  calls: z.number(),
  time: z.number().nullable().describe('Null if time is not gated'),
})

const movedSchema = z.object({
  name: z.string().describe('A task'),
  base: z.number().describe('The median over its correct runs'),
  head: z.number(),
  beyond_chance: z.boolean().describe('It rose, and by more than chance or a race with the page explains'),
})

const measureSchema = changeSchema.omit({ verdict: true }).extend({
  name: z.string(),
  kind: z.enum(['correctness', 'tokens', 'calls', 'time', 'memory']),
  base: z.number().nullable().describe('Over the pairs: the mean of a rate, and the geometric mean of a cost'),
  head: z.number().nullable(),
  verdict: z
    .enum(['regression', 'worse', 'better', 'unchanged', 'not_distinguishable', 'not_measured'])
    .describe('worse: clearly so, but within its threshold or not gated'),
  moved: z.array(movedSchema).default([]).describe('Tasks that moved by a quarter or more, the largest rise first'),
})

const trialsSchema = z.object({ passes: z.number(), runs: z.number() })

const flipSchema = z.object({
  name: z.string().describe('A task, or a check'),
  base: trialsSchema,
  head: trialsSchema,
  beyond_chance: z.boolean().describe('It fell, and by more than chance explains'),
})

const comparedArmsSchema = z.object({
  suite: z.string(),
  kind: z.enum(['stack', 'browser']),
  base: z.string(),
  head: z.string(),
  base_version: z.string().nullable(),
  head_version: z.string().nullable(),
  base_version_source: added(versionSourceSchema),
  head_version_source: added(versionSourceSchema),
  by_task: z.boolean().default(false).describe('Its measures are paired by task'),
  not_compared: z.array(z.string()).default([]).describe('Tasks or checks whose script or dialect differs'),
  measures: z.array(measureSchema),
  flipped: z.array(flipSchema).describe('Every task or check whose pass rate differs, the worst fall first'),
  tools: z
    .array(toolChangeSchema)
    .default([])
    .describe('Those whose schemas changed in size, the largest change first'),
})

/** `compare.json` */
export const compareSchema = stampSchema.extend({
  verdict: z.enum(['pass', 'regression', 'not_valid']),
  problems: z.array(z.string()).describe('Why the comparison is not valid'),
  notes: z.array(z.string()),
  thresholds: thresholdsSchema,
  runs: z.array(z.object({ suite: z.string(), base: z.string(), head: z.string() })),
  setup_differences: z.array(
    z.object({
      suite: z.string(),
      path: z.string(),
      base: z.unknown().optional(),
      head: z.unknown().optional(),
    }),
  ),
  arms: z.array(comparedArmsSchema),
})

export type Thresholds = z.infer<typeof thresholdsSchema>
export type Measure = z.infer<typeof measureSchema>
export type Moved = z.infer<typeof movedSchema>
export type Flip = z.infer<typeof flipSchema>
export type ComparedArms = z.infer<typeof comparedArmsSchema>
export type CompareDocument = z.infer<typeof compareSchema>
