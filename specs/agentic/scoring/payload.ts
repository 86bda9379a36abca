import type { Payload, Step } from '../../../reporters/agentic/record.ts'
import type { CountTokens } from '../../../setup/evidence/tokens.ts'
import { contentOf, statusOf } from '../../../setup/witnesses/tap/content.ts'
import type { Call } from '../../../setup/witnesses/tap/conversation.ts'
import { escapeRegExp } from './answer.ts'
import { countImage, type ImageCount, isScreenshotTool } from './images.ts'

const PREVIEW_LENGTH = 200

type CountedStep = Omit<Step, 'result_tokens' | 'result'>

/** What the stack returned, call by call and in all. */
export async function countPayload(
  calls: Call[],
  countTokens: CountTokens,
): Promise<{ payload: Payload; steps: CountedStep[]; texts: string[] }> {
  const steps: CountedStep[] = []
  const texts: string[] = []
  const images: (ImageCount & { tool: string })[] = []
  let structured_bytes = 0
  let approximate = false
  for (const call of calls) {
    const content = contentOf(call.result)
    const counts = content.texts.map(countTokens)
    const own = await Promise.all(content.images.map(({ data }) => countImage(data)))
    const status = statusOf(call)
    const args = JSON.stringify(call.arguments)
    texts.push(...content.texts)
    images.push(...own.map((image) => ({ ...image, tool: call.tool })))
    structured_bytes += Buffer.byteLength(content.structured ?? '')
    approximate ||= counts.some((count) => count.approximate)
    steps.push({
      tool: call.tool,
      arguments: args.slice(0, PREVIEW_LENGTH),
      argument_tokens: countTokens(args).tokens,
      at_ms: call.sentAt,
      duration_ms: call.answeredAt === null ? null : Math.round((call.answeredAt - call.sentAt) * 1000) / 1000,
      status,
      error:
        status === 'ok'
          ? null
          : (call.error ? JSON.stringify(call.error) : content.texts.join(' ')).slice(0, PREVIEW_LENGTH),
      bytes: call.bytes,
      text_tokens: total(counts, ({ tokens }) => tokens),
      image_tokens: total(own, ({ tokens }) => tokens),
    })
  }

  const text_tokens = total(steps, (step) => step.text_tokens)
  const image_tokens = total(images, ({ tokens }) => tokens)
  const chosen = images.filter(({ tool }) => isScreenshotTool(tool)).length
  const payload: Payload = {
    text_tokens,
    payload_tokens: text_tokens,
    text_tokens_approximate: approximate,
    image_blocks: images.length,
    image_bytes: total(images, ({ bytes }) => bytes),
    image_dimensions: images.map(({ dimensions }) => dimensions),
    image_dimensions_measured: images.every(({ measured }) => measured),
    image_tokens,
    image_tokens_basis: images.length > 0 ? 'estimated' : 'none',
    image_sources: [...new Set(images.map(({ tool }) => tool))],
    image_blocks_forced: images.length - chosen,
    image_blocks_chosen: chosen,
    payload_total_tokens: text_tokens + image_tokens,
    image_token_share: text_tokens + image_tokens > 0 ? image_tokens / (text_tokens + image_tokens) : null,
    payload_bytes: total(calls, ({ bytes }) => bytes),
    structured_content_bytes: structured_bytes,
    text_only: images.length === 0,
  }
  return { payload, steps, texts }
}

/** Whether any text holds the phrase's words in a row, however its format quotes, escapes or wraps them. */
export function mentions(texts: string[], phrase: string): boolean {
  const gap = String.raw`(?:\\[nrt]|[^\p{L}\d])`
  const words = phrase.match(/[\p{L}\d]+/gu) ?? [escapeRegExp(phrase)]
  const pattern = new RegExp(String.raw`(?<=^|${gap})${words.join(`${gap}{1,40}`)}(?![\p{L}\d])`, 'u')
  return texts.some((text) => text.includes(words[0] ?? '') && pattern.test(text))
}

export function total<Item>(items: Item[], valueOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0)
}
