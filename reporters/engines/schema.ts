import { z } from 'zod'
import { browserProbeSchema } from '../../setup/browsers/probe.ts'
import { binarySchema, engineGroupSchema, enginesPlanSchema, pageEventSchema } from '../../specs/engines/plan-schema.ts'
import { timelineSchema, usageSchema } from '../../setup/evidence/timeline.ts'
import { added } from '../added.ts'
import { runHeaderSchema, stampSchema } from '../run-header.ts'
import { spreadSchema } from '../statistics/describe.ts'

const loadSchema = z
  .enum(['fine', 'timeout', 'network_error', 'http_error', 'bot_wall', 'empty'])
  .describe('A bot wall is a short page with a known phrase. An empty page has under 50 characters')

const textMatchSchema = z.object({
  containment: z.number().describe("The share of the baseline's character 8-grams that it has"),
  key_phrase_rate: z.number().describe("The share of the baseline's ten longest lines that it has"),
  length_ratio: z.number(),
  verdict: z
    .enum(['match', 'partial', 'mismatch'])
    .describe('A match needs a containment of 0.65, a key_phrase_rate of 0.7 and a length_ratio of 0.5'),
})

export const engineResultSchema = z.object({
  browser: z.string(),
  group: engineGroupSchema,
  case: z.string(),
  passed: z.boolean().nullable().describe('Every attempt was correct. Null if it was not run'),
  not_run: z.string().nullable().describe('Why not'),
  runs: z.number().describe('Attempts. For a crawl, pages'),
  correct: z.number(),
  failures: z.array(z.string()).describe('The first few distinct reasons'),
  events: z.array(pageEventSchema).describe('The first distinct console messages, exceptions and network failures'),
  latency_ms: spreadSchema.nullable().describe('Over correct attempts alone'),
  median_drift: z.number().nullable().describe("In the matrix: the range of the repeats' medians, over their median"),
  pages_per_second: z.number().nullable().describe('In a crawl: correct pages alone'),
  usage: usageSchema.nullable().describe('In a crawl or an episode. Null for a remote browser or a fetch command'),
  timeline: timelineSchema.nullable(),
  site: z
    .object({
      load: loadSchema,
      status: z.number().nullable(),
      error: z.string().nullable(),
      text: textMatchSchema.nullable(),
    })
    .nullable(),
  binary: added(binarySchema).describe("In start-up: the browser's main program, without its libraries and data"),
  evidence: z.string(),
  evidence_sha256: z.string(),
})

export const enginesSchema = stampSchema.extend({
  harness: runHeaderSchema,
  ...enginesPlanSchema.pick({ profile: true, groups: true, gate: true, baseline: true, live: true }).shape,
  browsers: z.array(browserProbeSchema),
  sites_left_out: z
    .array(z.object({ site: z.string(), reason: z.string() }))
    .describe('For every browser, as the baseline cannot use them'),
  results: z.array(engineResultSchema),
})

export type Load = z.infer<typeof loadSchema>
export type TextMatch = z.infer<typeof textMatchSchema>
export type EngineResult = z.infer<typeof engineResultSchema>
export type EnginesDocument = z.infer<typeof enginesSchema>
