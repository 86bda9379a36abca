import { z } from 'zod'
import { added } from '../added.ts'
import { outcomeSchema, ruleResultSchema, siteAccountSchema, stepSchema } from '../story.ts'

export const figureSchema = z.object({
  text: z.string().describe('As it is shown. A dash stands for what was not measured'),
  value: z.number().nullish().describe('The number behind the text, unrounded'),
  note: z.string().optional(),
  tone: z.enum(['good', 'warn', 'bad']).optional(),
})

const unitSchema = z.enum(['tokens', 'ms', 'bytes', 'count'])
const titled = z.object({ title: z.string(), note: z.string().describe('How to read it, and what it leaves out') })
const series = z.object({
  label: z.string(),
  stack: z.string().optional().describe('Gives it the colour of that stack'),
})

const tableSchema = titled.extend({
  kind: z.literal('table'),
  head: z.array(z.string()),
  rows: z.array(z.array(figureSchema)),
})

const scatterSchema = titled.extend({
  kind: z.literal('scatter'),
  tokens_label: z.string().optional().describe('Which tokens its points give'),
  points: z.array(
    series.extend({
      tokens: z.number(),
      rate: z.number(),
      interval: z.object({ low: z.number(), high: z.number() }).nullable(),
    }),
  ),
})

const barsSchema = titled.extend({
  kind: z.literal('bars'),
  unit: unitSchema,
  parts: z.array(z.string()),
  bars: z.array(series.extend({ values: z.array(z.number().nullable()).describe('One for each part') })),
})

const distributionSchema = titled.extend({
  kind: z.literal('distribution'),
  unit: unitSchema,
  series: z.array(
    series.extend({
      n: z.number(),
      median: z.number(),
      samples: z.array(z.number()).describe('Sorted. If there are fewer than n, they are evenly spaced ranks'),
    }),
  ),
})

const linesSchema = titled.extend({
  kind: z.literal('lines'),
  x: z.object({ label: z.string(), unit: unitSchema }),
  y: z.object({ label: z.string(), unit: unitSchema }),
  series: z.array(series.extend({ points: z.array(z.tuple([z.number(), z.number()])) })),
})

const gallerySchema = titled.extend({
  kind: z.literal('gallery'),
  pictures: z.array(
    z.object({
      label: z.string(),
      caption: figureSchema,
      path: z.string(),
      webp_base64: z.string().nullable().describe('Null if the file is missing, or too large to embed'),
    }),
  ),
})

const embeddedRunSchema = z
  .object({
    run: z.number(),
    outcome: outcomeSchema,
    outcome_reason: z.string().nullable(),
    outcome_detail: z.string().nullable(),
    unsure: added(z.string()),
    false_success: z.boolean().nullable(),
    answer: z.string().nullable(),
    duration_ms: z.number(),
    payload_total_tokens: z.number().nullable(),
    task_tokens: added(z.number()),
    result_tokens: added(z.number()),
    truncated_results: z.number().nullable(),
    rules: z.array(ruleResultSchema),
    steps: z.array(stepSchema),
    site: siteAccountSchema,
    evidence: z.string(),
    total_steps: z.number().nullable().describe('Null for an agent that brings its own browser'),
    total_actions: z.number(),
  })
  .describe("A run as its suite's file has it, with long texts and lists cut")

const squareSchema = z.object({
  outcomes: z.partialRecord(outcomeSchema, z.number()),
  false_success_runs: z.number().nullable(),
  unsure_runs: added(z.number()),
  tokens: z.number().nullable().describe('Result tokens: the median of the correct runs'),
  task_tokens: added(z.number()).describe('The median of the correct runs'),
  runs: z.array(embeddedRunSchema).describe('May be fewer than were measured'),
})

const gridSchema = titled.extend({
  kind: z.literal('grid'),
  arms: z.array(z.object({ stack: z.string(), player: z.string() })),
  tasks: z.array(
    z.object({
      id: z.string(),
      set: z.string(),
      prompt: z.string(),
      squares: z.array(squareSchema.nullable()).describe('One for each arm. Null where it did not run'),
    }),
  ),
})

const listSchema = titled.extend({ kind: z.literal('list'), items: z.array(z.string()) })

/** What a section is made of. A panel is data alone, so that any renderer can draw it. */
export const panelSchema = z.discriminatedUnion('kind', [
  tableSchema,
  scatterSchema,
  barsSchema,
  distributionSchema,
  linesSchema,
  gallerySchema,
  gridSchema,
  listSchema,
])

export type Figure = z.infer<typeof figureSchema>
export type Unit = z.infer<typeof unitSchema>
export type Panel = z.infer<typeof panelSchema>
export type PanelOf<Kind extends Panel['kind']> = Extract<Panel, { kind: Kind }>
export type Square = z.infer<typeof squareSchema>
export type EmbeddedRun = z.infer<typeof embeddedRunSchema>
