import { sha256 } from '../base/hash.ts'
import { objectOf, objectsOf } from '../base/loose-json.ts'
import { type CountTokens, countTokens, type TokenCount } from './tokens.ts'

export type PlanTokens = Record<string, TokenCount>

/** The count of each redacted part of a stack's probe as it was drafted, by the hash of that part as it is stored. */
export function tokensBeforeRedaction(stored: unknown, drafted: unknown): PlanTokens {
  const originals = objectsOf(objectOf(drafted).stacks)
  const parts = objectsOf(objectOf(stored).stacks).flatMap((stack, index) =>
    Object.keys(stack).map((key) => [textOf(stack[key]), textOf(originals[index]?.[key])] as const),
  )
  return Object.fromEntries(
    parts
      .filter(([text, original]) => text !== original)
      .map(([text, original]) => [sha256(text), countTokens(original)]),
  )
}

/** For a publisher that counts a part of a stored plan, such as a tool list. */
export function planCounter(known: PlanTokens = {}): CountTokens {
  return (text) => known[sha256(text)] ?? countTokens(text)
}

function textOf(part: unknown): string {
  return typeof part === 'string' ? part : JSON.stringify(part ?? null)
}
