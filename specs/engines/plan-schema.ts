import { z } from 'zod'
import { type BrowserProbe, browserProbeSchema } from '../../setup/browsers/probe.ts'
import { ENGINE_GROUPS } from './settings.ts'
import { timelineSchema } from '../../setup/evidence/timeline.ts'

export const engineGroupSchema = z.enum(ENGINE_GROUPS)

const cellSchema = z.object({
  id: z.string(),
  browser: z.string(),
  group: engineGroupSchema,
  /** Tells apart the cells of one browser and group. */
  variant: z.string(),
  /** Each gives one result. */
  cases: z.array(z.string()),
  /** Attempts at each case, in each repeat. For a crawl, its pages. */
  runs: z.number(),
  repeats: z.number(),
  /** Pages or processes at once. */
  width: z.number(),
  processPerWorker: z.boolean(),
  /** Why this browser cannot be asked. */
  unable: z.string().nullable(),
})

/** The engines suite's part of `plan.json`. */
export const enginesPlanSchema = z.object({
  seed: z.number(),
  profile: z.enum(['smoke', 'formal']),
  groups: z.array(engineGroupSchema),
  gate: z.string().nullable(),
  baseline: z.string(),
  page_timeout_ms: z.number(),
  step_idle_ms: z.number(),
  capture: z.boolean(),
  live: z.boolean().default(false),
  browsers: z.array(browserProbeSchema),
  /** What must be observed, by an attempt's `key`. */
  expected: z.record(z.string(), z.unknown()),
  cells: z.array(cellSchema),
})

export const pageEventSchema = z.object({ type: z.enum(['console', 'exception', 'request_failed']), text: z.string() })

const attemptSchema = z.object({
  case: z.string(),
  key: z.string(),
  repeat: z.number(),
  worker: z.number(),
  ms: z.number(),
  observed: z.unknown(),
  error: z.object({ timeout: z.boolean(), message: z.string() }).nullable(),
  events: z.array(pageEventSchema),
})

export const binarySchema = z.object({
  bytes: z.number(),
  packed_bytes: z.number().describe('With Zstandard at its default level'),
  sha256: z.string(),
})

/** `work.json`, the evidence of one cell. */
export const workSchema = z.object({
  /** Why the browser did not get through its work. */
  error: z.string().nullable(),
  /** Why the machine could not hold so many at once. The work was then stopped, and says nothing of the browser. */
  misfit: z.string().optional(),
  attempts: z.array(attemptSchema),
  /** From the first attempt's start to the last one's end. */
  wall_ms: z.number().nullable(),
  timeline: timelineSchema.nullable(),
  binary: binarySchema.optional(),
})

const OVER_CDP = new Set<EngineCell['group']>(['clients', 'interaction', 'components'])
const OF_LOADS_ALONE = new Set<EngineCell['group']>(['synthetic', 'crawl', 'amiibo', 'sites', 'startup'])

/** Why no run, however large, can ask this browser for this group. */
export function whyNeverAsked(group: EngineCell['group'], { client, cdp, remote }: BrowserProbe): string | null {
  if (client === 'fetch' && !OF_LOADS_ALONE.has(group)) return 'a fetch command only loads a page'
  if (OVER_CDP.has(group) && !cdp) return 'it does not speak CDP'
  return remote && group === 'startup' ? 'it runs elsewhere, so it has no start to time' : null
}

export type EnginesPlan = z.infer<typeof enginesPlanSchema>
export type EngineCell = z.infer<typeof cellSchema>
export type Attempt = z.infer<typeof attemptSchema>
export type Work = z.infer<typeof workSchema>
