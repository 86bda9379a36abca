import { numberOf, objectOf } from '../../../base/loose-json.ts'
import type { Usage } from './protocol.ts'

/** Both of OpenAI's protocols count cached tokens inside the input, where Anthropic's counts them beside it. */
export function openAiUsage(input: unknown, details: unknown, output: unknown): Usage | null {
  if (typeof input !== 'number') return null
  const { cached_tokens, cache_write_tokens } = objectOf(details)
  const cached = numberOf(cached_tokens)
  return { input: input - cached, cached, cache_write: numberOf(cache_write_tokens), output: numberOf(output) }
}
