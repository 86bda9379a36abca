import type { CountTokens } from '../../../setup/evidence/tokens.ts'
import { asResult, handedOver } from '../../../setup/tap/content.ts'
import type { Conversation } from '../../../setup/tap/conversation.ts'
import { countImage } from './images.ts'
import { total } from './payload.ts'

export interface Handed {
  tokens: number
  /** One for each call. A resource counts with the call before it. */
  byCall: number[]
  texts: string[]
}

/** All that the stack handed back, as an agent takes it. */
export async function countHanded(
  { calls, reads }: Pick<Conversation, 'calls' | 'reads'>,
  countTokens: CountTokens,
): Promise<Handed> {
  const answers = [
    ...calls.map((call, index) => ({ index, ...handedOver(call) })),
    ...reads.map(({ sentAt, result, error }) => ({
      index: Math.max(
        0,
        calls.findLastIndex((call) => call.sentAt <= sentAt),
      ),
      ...handedOver({ result: asResult(result), error }),
    })),
  ]
  const handed: Handed = { tokens: 0, byCall: calls.map(() => 0), texts: answers.flatMap(({ texts }) => texts) }
  for (const { index, texts, images } of answers) {
    const tokens = await countReadable(
      texts,
      images.map(({ data }) => data),
      countTokens,
    )
    handed.tokens += tokens
    if (index < calls.length) handed.byCall[index] = (handed.byCall[index] ?? 0) + tokens
  }
  return handed
}

/** Texts, and images in base64. */
export async function countReadable(texts: string[], images: string[], countTokens: CountTokens): Promise<number> {
  const sizes = await Promise.all(images.map(countImage))
  return total(texts, (text) => countTokens(text).tokens) + total(sizes, ({ cappedTokens }) => cappedTokens)
}
