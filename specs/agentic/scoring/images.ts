import { VIEWPORT } from '../../../setup/base/limits.ts'

export interface ImageCount {
  bytes: number
  /** `WxH`. */
  dimensions: string
  /** False if the header could not be read, and the viewport's size stands in. */
  measured: boolean
  tokens: number
  /** After a provider has shrunk it to the largest size that it takes. */
  cappedTokens: number
}

const PIXELS_PER_TOKEN = 750
/** Anthropic's published limits. */
const CAP = { edge: 1568, tokens: 1600 }

/** Sizes an image by its own header, and never by what the server declares. No pixel is decoded. */
export async function countImage(base64: string): Promise<ImageCount> {
  const bytes = Buffer.from(base64, 'base64')
  const size = await sizeOf(bytes)
  const { width, height } = size ?? VIEWPORT
  const scale = Math.min(1, CAP.edge / Math.max(width, height))
  return {
    bytes: bytes.length,
    dimensions: `${width}x${height}`,
    measured: size !== undefined,
    tokens: Math.ceil((width * height) / PIXELS_PER_TOKEN),
    cappedTokens: Math.min(CAP.tokens, Math.ceil((width * height * scale ** 2) / PIXELS_PER_TOKEN)),
  }
}

/** Whether the agent asked for pixels. An image from any other tool was forced on it. */
export function isScreenshotTool(tool: string): boolean {
  return /screen_?-?(shot|capture)/i.test(tool)
}

async function sizeOf(bytes: Buffer): Promise<{ width: number; height: number } | undefined> {
  const { default: sharp } = await import('sharp')
  try {
    return await sharp(bytes, { limitInputPixels: false }).metadata()
  } catch {
    return undefined
  }
}
