import { z } from 'zod'
import { creepjsSchema, profileSchema } from '../owl/schemas.ts'
import { provenanceSchema } from '../provenance.ts'
import { runHeaderSchema, stampSchema } from '../run-header.ts'

export const HASHES = ['canvas_hash', 'webgl_hash', 'audio_hash', 'fonts_hash'] as const

const text = z.string()
const maybeText = z.string().nullable()
const screenshot = maybeText.describe('Within the output folder. Null if the arm gave none')

export const localSchema = z.object({
  bot: z.boolean().describe("BotD's verdict"),
  bot_kind: maybeText,
  signals: z.array(text).describe('The BotD detectors that fired'),
  user_agent: text,
  platform: text,
  gpu_vendor: maybeText,
  gpu_renderer: maybeText,
  visitor_id: text.describe('FingerprintJS\'s, over all its components. It is "unknown" if that did not end in 25 s'),
  canvas_hash: maybeText.describe("Of FingerprintJS's component. Null if the browser withheld it"),
  webgl_hash: maybeText,
  audio_hash: maybeText,
  fonts_hash: maybeText.describe('4f53cda18c2b is that of an empty list: no font was found'),
})

/** One detector's view of one arm. Its test puts this on `task.meta`, where `screenshot` names a file of the evidence. */
export const detectorResultSchema = z.object({
  findings: z.union([localSchema, creepjsSchema]).nullable(),
  error: maybeText.describe('The page did not finish or parse, or the arm failed. The run is then not valid'),
  reason: maybeText.describe('Why this detector cannot be used on this arm'),
  stable: z.boolean().nullable().describe('A second launch gave the same canvas, WebGL, audio and font hashes'),
  changed: z.array(text).describe('The hashes that differed at the second launch'),
  screenshot,
  evidence: text,
})

const OF_FIRST_LAUNCH = 'Of the first launch. Null where there is an error or a reason'

export const localResultSchema = detectorResultSchema.extend({
  findings: localSchema.nullable().describe(OF_FIRST_LAUNCH),
})
export const creepjsResultSchema = detectorResultSchema.extend({
  findings: creepjsSchema.nullable().describe(OF_FIRST_LAUNCH),
})

const groupsSchema = z.array(z.array(text))

/** `report.json` */
export const detectionSchema = stampSchema.extend({
  harness: runHeaderSchema,
  owl_version: maybeText,
  playwright_version: maybeText,
  puppeteer_version: maybeText,
  playwright_stealth_version: maybeText,
  puppeteer_stealth_version: maybeText,
  creepjs_url: maybeText,
  profiles: z
    .object({ windows: profileSchema, macos: profileSchema, linux: profileSchema })
    .describe("CreepJS's findings by arm. An arm with no OS profiles is measured once and repeated under each"),
  arms: z.array(
    z.object({
      id: text.describe("A browser's id, owl-<os>, or mcp-<stack id>"),
      kind: z.enum(['browser', 'stack']),
      version: maybeText,
      ...provenanceSchema.shape,
      skipped: z.boolean(),
      reason: maybeText,
      configured: z.boolean().describe('The user set it up or named it, so a run that skips it is not valid'),
      local: localResultSchema.nullable().describe('The built-in page: BotD and FingerprintJS'),
      creepjs: creepjsResultSchema.nullable(),
    }),
  ),
  shared_fingerprints: z
    .object({ local: groupsSchema, creepjs: groupsSchema.nullable() })
    .describe(
      'Groups of two or more arms whose canvas, WebGL, audio and font hashes are all equal. Their ids may differ',
    ),
})

export type CreepjsFindings = z.infer<typeof creepjsSchema>
export type LocalFindings = z.infer<typeof localSchema>
export type DetectionDocument = z.infer<typeof detectionSchema>
export type DetectorResult = z.infer<typeof detectorResultSchema>
