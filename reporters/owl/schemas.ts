// The shapes that readers of the Owl Browser benchmark's files look for. They hold nothing that is not also elsewhere.
import { z } from 'zod'

const figure = z.number().nullable()
const text = z.string()

export const oldBrowserSchema = z
  .object({
    completed: z.number().optional(),
    errors: z.number().optional(),
    raw_ms: z.record(z.string(), z.array(z.number())),
  })
  .catchall(z.unknown())

export const oldLevelSchema = z.object({
  sessions: z.number(),
  succeeded: z.number(),
  failed: z.number(),
  total_time_ms: z.number(),
  avg_launch_ms: figure.optional(),
  avg_create_ms: figure.optional(),
  avg_navigate_ms: figure,
  avg_screenshot_ms: figure,
})

export const FOR_OLD_READERS =
  "For readers of the Owl Browser benchmark's file. Owl's figures are contexts and the others' are processes"

export const creepjsSchema = z.object({
  fp_id: text,
  like_headless: text.describe('Such as "56%"'),
  headless: text,
  stealth: text,
  gpu_vendor: text,
  gpu_renderer: text,
  user_agent: text,
  platform: text,
  fonts_loaded: text,
  devices_count: text,
  worker_confidence: text,
  canvas_hash: text,
  webgl_hash: text,
  audio_hash: text,
  fonts_hash: text,
  domrect_hash: text,
  svgrect_hash: text,
  screen_hash: text,
})

const profileEntrySchema = z.union([
  creepjsSchema
    .extend({ status: z.enum(['measured', 'not_run']), screenshot: text })
    .describe('A value that is absent is "unknown". With no CreepJS all are, and the screenshot is of the local page'),
  z.object({ status: z.literal('error'), error: text, screenshot: text }),
])

export const profileSchema = z.record(text, profileEntrySchema)
/** What that benchmark wrote to benchmark.json, apart from its concurrency. */
export const oldTimingsSchema = z.object({
  target_url: text.optional(),
  iterations: z.number().optional(),
  methodology: text.optional(),
  owl_version: text.optional(),
  playwright_version: text.optional(),
  puppeteer_version: text.optional(),
  browsers: z.record(text, oldBrowserSchema),
})
