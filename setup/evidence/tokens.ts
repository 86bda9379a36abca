import { hash } from 'node:crypto'
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { tokensIn } from './tokenizer.ts'

export const TOKENIZER = 'tiktoken/cl100k_base'

/** The tokenizer takes quadratic time on an unbroken run, so a longer one is counted in pieces of this length. */
export const LONGEST_RUN = 2000

const SHORTEST_CACHED = 200

export interface TokenCount {
  tokens: number
  /** The text held a run longer than `LONGEST_RUN`, and each cut may have added a token or two. */
  approximate: boolean
}

export type CountTokens = (text: string) => TokenCount

export function countTokens(text: string): TokenCount {
  const pieces = cutLongRuns(text)
  let tokens = 0
  for (const [piece, alike] of Map.groupBy(pieces, (own) => own)) tokens += tokensIn(piece) * alike.length
  return { tokens, approximate: pieces.length > 1 }
}

/** `countTokens`, remembering counts by content in a file that can be deleted at any time. */
export function cachedCounter(path: string, { writable }: { writable: boolean }): CountTokens {
  const known = new Map<string, TokenCount>()
  const stored = existsSync(path) ? readFileSync(path, 'utf8') : ''
  for (const [, key = '', tokens, approximate] of stored.matchAll(/^(\S{43}) (\d+) ([01])\n/gm)) {
    known.set(key, { tokens: Number(tokens), approximate: approximate === '1' })
  }
  return (text) => {
    if (text.length < SHORTEST_CACHED) return countTokens(text)
    const key = hash('sha256', text, 'base64url')
    const cached = known.get(key)
    if (cached) return cached
    const count = countTokens(text)
    known.set(key, count)
    try {
      if (writable) appendFileSync(path, `${key} ${count.tokens} ${Number(count.approximate)}\n`)
    } catch {
      // Losing the cache costs only time.
    }
    return count
  }
}

function cutLongRuns(text: string): string[] {
  const pieces: string[] = []
  let pieceStart = 0
  let runStart = 0
  let previous = ''
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    const kind = code <= 0x20 ? 'space' : code >= 0x30 && code <= 0x39 ? 'digit' : 'other'
    const insidePair = code >= 0xdc00 && code <= 0xdfff
    if (kind !== previous) runStart = index
    else if (index - runStart >= LONGEST_RUN && !insidePair) {
      pieces.push(text.slice(pieceStart, index))
      pieceStart = runStart = index
    }
    previous = kind
  }
  return [...pieces, text.slice(pieceStart)]
}
