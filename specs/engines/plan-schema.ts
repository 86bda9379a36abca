import { z } from 'zod'
import { browserProbeSchema } from '../../setup/browsers/probe.ts'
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
})

export type EnginesPlan = z.infer<typeof enginesPlanSchema>
export type EngineCell = z.infer<typeof cellSchema>
export type Attempt = z.infer<typeof attemptSchema>
export type Work = z.infer<typeof workSchema>
