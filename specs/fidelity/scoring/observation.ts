import type { PageContent } from '../../../fixtures/sites/fidelity/corpus.ts'
import type { Observation } from '../../../reporters/fidelity/schema.ts'
import type { CountTokens } from '../../../setup/evidence/tokens.ts'
import type { Content } from '../../../setup/witnesses/tap/content.ts'
import { recovery } from './recovery.ts'

export interface Yardsticks {
  countTokens: CountTokens
  /** In characters, by agent CLI. */
  limits: Record<string, number>
}

type Heading = Pick<Observation, 'page' | 'mode' | 'reference'>

/** Scores one read, which is one result unless the dialect needs several calls for it. */
export function observe(
  heading: Heading,
  results: Pick<Content, 'texts' | 'structured'>[],
  content: PageContent,
  { countTokens, limits }: Yardsticks,
): Observation {
  const texts = results.flatMap((result) => result.texts)
  const structured = results.flatMap((result) => result.structured ?? [])
  const tokensOf = (parts: string[]): number => parts.reduce((sum, part) => sum + countTokens(part).tokens, 0)
  // Both CLIs pass on structuredContent in place of the text, and limit each result alone.
  const characters = Math.max(0, ...results.map((result) => (result.structured ?? result.texts.join('')).length))
  return {
    ...heading,
    tokens: tokensOf(texts),
    structured_tokens: structured.length > 0 ? tokensOf(structured) : null,
    characters,
    ...recovery(texts.join('\n'), content),
    fits: Object.fromEntries(Object.entries(limits).map(([agent, limit]) => [agent, characters <= limit])),
    reason: null,
  }
}

export function unobserved(heading: Heading, reason: string): Observation {
  return {
    ...heading,
    tokens: null,
    structured_tokens: null,
    characters: null,
    recovered: null,
    cut: null,
    fits: null,
    reason,
  }
}
