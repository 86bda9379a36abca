import type { CountTokens } from '../../../setup/evidence/tokens.ts'
import { asResult, handedOver } from '../../../setup/witnesses/tap/content.ts'
import type { Conversation } from '../../../setup/witnesses/tap/conversation.ts'
import { countImage } from './images.ts'
import { total } from './payload.ts'

export interface Handed {
  tokens: number
  imageTokens: number
  /** One for each call. A resource counts with the call before it. */
  byCall: number[]
  texts: string[]
}

/** All that the stack handed back, as an agent takes it. */
export async function countHanded(
  { calls, reads }: Pick<Conversation, 'calls' | 'reads'>,
  countTokens: CountTokens,
): Promise<Handed> {
  const callBefore = (time: number): number =>
    Math.max(
      0,
      calls.findLastIndex(({ sentAt }) => sentAt <= time),
    )
  const answers = [
    ...calls.map((call, index) => ({ index, ...handedOver(call) })),
    ...reads.map(({ sentAt, result, error }) => ({
      index: callBefore(sentAt),
      ...handedOver({ result: asResult(result), error }),
    })),
  ]
  const handed: Handed = {
    tokens: 0,
    imageTokens: 0,
    byCall: calls.map(() => 0),
    texts: answers.flatMap(({ texts }) => texts),
  }
  for (const { index, texts, images } of answers) {
    const imageTokens = await cappedTokens(images.map(({ data }) => data))
    const tokens = total(texts, (text) => countTokens(text).tokens) + imageTokens
    handed.tokens += tokens
    handed.imageTokens += imageTokens
    if (index < calls.length) handed.byCall[index] = (handed.byCall[index] ?? 0) + tokens
  }
  return handed
}

/** Of images in base64. */
export async function cappedTokens(images: string[]): Promise<number> {
  return total(await Promise.all(images.map(countImage)), (image) => image.cappedTokens)
}
