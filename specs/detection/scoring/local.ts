import { z } from 'zod'
import type { LocalFindings } from '../../../reporters/detection/schema.ts'
import { sha256 } from '../../../setup/base/hash.ts'

const postedSchema = z.object({
  verdict: z.object({ bot: z.boolean(), botKind: z.string().optional() }),
  detections: z.record(z.string(), z.object({ bot: z.boolean() })),
  visitorId: z.string(),
  userAgent: z.string(),
  platform: z.string(),
  components: z.record(z.string(), z.unknown()),
})

// In place of a value that it could not get, FingerprintJS gives a negative number or a word such as "unstable".
const canvasSchema = z.object({ geometry: z.string().startsWith('data:'), text: z.string().startsWith('data:') })
const noisySchema = z.object({ components: z.object({ canvas: z.object({ text: z.literal('unstable') }) }) })
const webglSchema = z.looseObject({ vendorUnmasked: z.string(), rendererUnmasked: z.string() })
const audioSchema = z.number().nonnegative()
const fontsSchema = z.array(z.string())

/** Reads what the local page posted. */
export function parseLocal(posted: unknown): LocalFindings {
  const failure = z.object({ error: z.string() }).safeParse(posted).data
  if (failure) throw new Error(`the detectors failed in the page: ${failure.error}`)
  const { verdict, detections, visitorId, userAgent, platform, components } = postedSchema.parse(posted)
  const webgl = webglSchema.safeParse(components.webGlBasics).data
  return {
    bot: verdict.bot,
    bot_kind: verdict.botKind ?? null,
    signals: Object.keys(detections).filter((name) => detections[name]?.bot),
    user_agent: userAgent,
    platform,
    gpu_vendor: webgl?.vendorUnmasked || null,
    gpu_renderer: webgl?.rendererUnmasked || null,
    visitor_id: visitorId,
    canvas_hash: hashOf(canvasSchema.safeParse(components.canvas).data),
    webgl_hash: hashOf(webgl && [webgl, components.webGlExtensions]),
    audio_hash: hashOf(audioSchema.safeParse(components.audio).data),
    fonts_hash: hashOf(fontsSchema.safeParse(components.fonts).data),
  }
}

/** FingerprintJS reads one drawing twice, and gives no canvas if the browser added noise to it. */
export function hasNoisyCanvas(posted: unknown): boolean {
  return noisySchema.safeParse(posted).success
}

/** Twelve digits, so that none can be mistaken for one of CreepJS's eight. */
function hashOf(component: unknown): string | null {
  return component === undefined ? null : sha256(JSON.stringify(component)).slice(0, 12)
}
