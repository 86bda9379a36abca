import { z } from 'zod'
import { benchArmSchema, unitSchema } from '../../bench/plan-schema.ts'
import { timelineSchema, usageSchema } from '../../setup/evidence/timeline.ts'
import { added } from '../added.ts'
import { FOR_OLD_READERS, oldBrowserSchema, oldLevelSchema } from '../owl/schemas.ts'
import { provenanceSchema } from '../provenance.ts'
import { runHeaderSchema, stampSchema } from '../run-header.ts'
import { medianIntervalSchema } from '../statistics/median-interval.ts'

/** How far apart the medians of an A/A pair may be on a quiet machine. */
export const NOISE_TARGET = 0.05

const figure = z.number().nullable()
const basicStatsSchema = z.object({
  min: z.number(),
  max: z.number(),
  avg: z.number(),
  median: z.number(),
  p95: z.number(),
})

const statsSchema = basicStatsSchema
  .extend({ n: z.number(), median_interval: medianIntervalSchema.nullable().describe('Null below six samples') })
  .describe('In milliseconds')

const armTimingsSchema = z.object({
  id: z.string(),
  completed: z.number(),
  errors: z.number(),
  failures: z.array(z.object({ iteration: z.number(), phase: z.string(), error: z.string() })),
  phases: z.record(z.string(), statsSchema.nullable()).describe('Over completed iterations. Null if there are none'),
  not_measured: z.record(z.string(), z.string()).describe('By phase, why it has no figure'),
  raw_ms: z.record(z.string(), z.array(z.number())).describe('By phase, the completed iterations in order'),
})

const noiseSchema = z.object({
  arm: z.string().describe('The arm that was entered twice'),
  twin: armTimingsSchema,
  differences: z.record(z.string(), figure).describe('By phase, the gap between the two medians over their mean'),
  within_target: z.boolean().nullable().describe('The full cycles differ by 5% at most'),
})

export const comparisonSchema = z.object({
  label: z.string(),
  phases: z
    .array(z.string())
    .describe(
      'Of a browser: browser_launch or context_creation ends at a blank page. ' +
        "navigation ends at network idle, and is mostly the library's own quiet window, so compare engines on load, which ends at that event. " +
        'screenshot is a PNG of the viewport, and an engine that takes none fails every iteration. full_cycle is the sum of all but load. ' +
        'Of a stack: handshake runs from the spawn to the end of initialize, tool_list lists its tools, and first_page opens and reads a page. cold_start is the sum of those three, with a warm disk cache. ' +
        'navigate, snapshot, click and screenshot are one action each. agent_round is first_page with the browser running. late_content opens a page that renders 400 ms late, and waits for its text',
    ),
  arms: z.array(armTimingsSchema).describe('Interleaved with each other, and comparable only with each other'),
  noise: noiseSchema.nullable(),
})

export const footprintSchema = z.object({
  kind: z.enum(['browser', 'stack']).describe("A stack includes its server. A browser's library runs in the harness"),
  id: z.string(),
  reason: z.string().nullable().describe('Why it was not measured'),
  peak_memory_bytes: added(z.number()).describe('The highest reading of the whole session, and the peak that is shown'),
  idle: usageSchema.nullable().describe('Of the rest alone'),
  working: usageSchema.nullable().describe('Of the tasks after the rest alone, so its peak may be below idle'),
  package_bytes: figure.describe('Its npm package, with dependencies'),
  program_bytes: figure.describe('The distinct executables that its processes ran'),
  timeline: timelineSchema.nullable(),
})

export const levelSchema = z.object({
  kind: unitSchema.describe('What each session is. Rows compare only within one kind'),
  id: z.string(),
  sessions: z.number(),
  skipped: z.string().nullable().describe('Why this level was left out'),
  succeeded: figure.describe('Tasks'),
  failed: figure,
  errors: z.array(z.string()).describe('Each distinct error'),
  total_time_ms: figure,
  tasks_per_second: figure.describe('Those that succeeded, start-up included'),
  latency_ms: z
    .object({ p50: z.number(), p95: z.number(), p99: z.number(), max: z.number() })
    .nullable()
    .describe(
      "Of the task alone. A browser's is to load a page and take a screenshot, and a stack's is quote-form-submit",
    ),
  avg_ms: z.record(z.string(), z.number()).describe('By phase, over the tasks that succeeded'),
  usage: usageSchema.nullable().describe('Null for a remote arm'),
  cost_usd_per_1000_tasks: figure.describe(
    'CPU time plus memory over time. Null without prices.vcpuHour and prices.gibHour, or without PSS',
  ),
  timeline: timelineSchema.nullable(),
})

export const storeSizeSchema = z.object({
  tenants: z.number(),
  facts: z.number().describe('Of each tenant'),
  errors: z.array(z.string()),
  load_ms: figure.describe('Writing all facts, and waiting until they are indexed'),
  answers: z.number(),
  right: z.number().describe("Answers that gave the fact first, and nothing of another tenant's"),
  leaks: z.number().describe("Answers that held another tenant's fact"),
  search: statsSchema.nullable().describe('Vector search within a tenant, over the right answers'),
  lookup: statsSchema.nullable().describe('Exact lookup by key, over the right answers'),
  usage: usageSchema
    .nullable()
    .describe('While it was loaded and asked. Null for a server that wirebench did not start'),
})

const loadSchema = z
  .array(z.object({ cell: z.string(), before: z.number(), after: z.number() }))
  .describe("The machine's one-minute load average around each cell, our own work included")

/** What each run says of itself. `--concurrency` leaves a file whose two parts come from two runs. */
const partSchema = z.object({
  harness: runHeaderSchema,
  methodology: z.string(),
  target_url: z.string(),
  headful: z.boolean(),
  arms: z.array(benchArmSchema.extend(provenanceSchema.shape)),
  load: loadSchema,
})

const concurrencySchema = partSchema.extend({
  levels: z.array(z.number()),
  results: z.array(levelSchema),
  browsers: z.record(z.string(), z.array(oldLevelSchema)).describe(FOR_OLD_READERS),
})

/** `benchmark.json`. */
export const benchmarkSchema = z.object({
  ...stampSchema.shape,
  ...partSchema.shape,
  iterations: z.number(),
  owl_version: z.string(),
  playwright_version: z.string(),
  puppeteer_version: z.string(),
  lifecycle: z
    .object({ process: comparisonSchema.nullable(), context: comparisonSchema.nullable() })
    .describe('A new process, and a new context in a running browser. A remote browser has only contexts'),
  stacks: comparisonSchema.nullable(),
  footprint: z.array(footprintSchema),
  concurrency: concurrencySchema,
  memory_store: added(z.array(storeSizeSchema)).describe('Qdrant at each size. Null unless one was named'),
  browsers: z.record(z.string(), oldBrowserSchema).describe(FOR_OLD_READERS),
  imported: z.boolean().describe('`browsers` was kept from a file that wirebench did not write, and has no evidence'),
})

export type Benchmark = z.infer<typeof benchmarkSchema>
export type Stats = z.infer<typeof statsSchema>
export type ArmTimings = z.infer<typeof armTimingsSchema>
export type Comparison = z.infer<typeof comparisonSchema>
export type Footprint = z.infer<typeof footprintSchema>
export type StoreSize = z.infer<typeof storeSizeSchema>
export type Level = z.infer<typeof levelSchema>
export type Concurrency = z.infer<typeof concurrencySchema>
