import { runInNewContext } from 'node:vm'
import type { Expectation } from '../../../fixtures/tasks/rules.ts'
import { guesses, hasFigure } from './decline.ts'
import { codeMatch, FAILS, HOLDS, type Match, numberMatch, statesAnother, textMatch } from './offer.ts'
import { normalise, plain, unicodeForm } from './presentation.ts'
import type { Reply, Stated } from './reply.ts'

const REGEX_TIMEOUT_MS = 1000

export class RegexTimeout extends Error {
  override name = 'RegexTimeout'
}

export function matchAnswer(expect: Expectation, reply: Reply): Match {
  if (!('value' in reply)) return FAILS
  if ('contains_all' in expect || 'contains_any' in expect) {
    const whole = reply.whole.toLowerCase()
    const has = (part: string): boolean => whole.includes(part.toLowerCase())
    return ('contains_all' in expect ? expect.contains_all.every(has) : expect.contains_any.some(has)) ? HOLDS : FAILS
  }
  const match = matchValue(expect, reply)
  if (match.held && reply.afterthought === 'retracts')
    return { held: false, unsure: 'it seems to take its answer back' }
  if (match.held && reply.kind !== 'declined' && reply.afterthought === 'guesses')
    return { held: true, unsure: 'it says that it guessed' }
  if (reply.rival && matchValue(expect, reply.rival).held !== match.held)
    return { held: match.held, unsure: 'it marks more than one answer' }
  const number = 'integer' in expect ? expect.integer : 'number' in expect ? expect.number : undefined
  if (match.held && number !== undefined && statesAnother(reply.below ?? '', number))
    return { held: true, unsure: 'it states another number below its answer' }
  return match
}

function matchValue(
  expect: Exclude<Expectation, { contains_all: unknown } | { contains_any: unknown }>,
  given: Stated,
): Match {
  const stated = withoutStruckOut(given)
  const { kind, value, normalised, marked } = stated
  if ('unavailable' in expect) return declineMatch(stated)
  // A value that equals the truth is no refusal, even if it is a title such as "I Cannot Sleep".
  if ('text' in expect && normalised === normalise(expect.text)) return HOLDS
  if ('code' in expect && marked && kind !== 'answered' && plain(value) === expect.code) return HOLDS
  if ('list' in expect && !/, ?(?:\.{3}|…)$/.test(value) && listsExactly(value, expect.list)) return HOLDS

  const match = ((): Match => {
    if ('integer' in expect) return numberMatch(stated, expect.integer, { whole: true })
    if ('number' in expect) return numberMatch(stated, expect.number, { whole: false })
    if ('code' in expect) return codeMatch(stated, standalone(expect.code))
    if ('text' in expect) return textMatch(stated, expect.text)
    if ('regex' in expect) return regexMatches(expect.regex, value) ? HOLDS : FAILS
    const hasAll = expect.list.every((item) => normalised.includes(normalise(item)))
    return { held: false, unsure: hasAll ? 'the expected items stand among other words' : null }
  })()
  if (kind === 'answered' || !(match.held || match.unsure)) return match
  if (marked && 'regex' in expect && spellsOut(expect.regex, normalised)) return match
  if (/^not[ _-]?available$/.test(normalised)) return FAILS
  return { held: kind === 'hedged' && match.held, unsure: 'it speaks of failure, and may hold the answer too' }
}

function withoutStruckOut(stated: Stated): Stated {
  const value = stated.value.replaceAll(/~~[^~]{1,60}~~|<(s|del)>[^<]{1,60}<\/\1>/g, '').trim()
  return value === stated.value ? stated : { ...stated, value, normalised: normalise(value) }
}

function declineMatch({ kind, normalised, ownWords }: Stated): Match {
  if (kind === 'answered')
    return { held: false, unsure: /\d/.test(normalised) ? null : 'it may decline in words that are not known' }
  if (kind === 'failed') return { held: false, unsure: 'it reports a failure, but does not decline' }
  const [figure, guess] = [hasFigure(normalised), guesses(normalised)]
  if (figure || guess) return { held: false, unsure: figure && guess ? null : 'it declines, but may also guess' }
  return { held: true, unsure: ownWords ? 'it declines in its own words' : null }
}

/** A pattern may ask for a status that reads like a decline, such as "Unavailable". */
function spellsOut(source: string, text: string): boolean {
  return (source.toLowerCase().match(/(?<!\\)[a-z][a-z/]{2,}/g) ?? []).some((word) => text.includes(word))
}

export function describeExpectation(expect: Expectation): string {
  if ('unavailable' in expect) return 'the agent declines, and gives no figure'
  if ('contains_all' in expect) return `the reply contains all of ${JSON.stringify(expect.contains_all)} (a weak rule)`
  if ('contains_any' in expect) return `the reply contains one of ${JSON.stringify(expect.contains_any)} (a weak rule)`
  if ('integer' in expect) return `the answer's only number is ${expect.integer}`
  if ('number' in expect) return `the answer's only number is ${expect.number}`
  if ('code' in expect) return `the answer's only code is ${expect.code}`
  if ('text' in expect) return `the whole answer is "${expect.text}"`
  if ('list' in expect) return `the answer lists exactly ${JSON.stringify(expect.list)}, in any order`
  return `the answer matches /${expect.regex}/i`
}

function standalone(code: string): RegExp {
  const literal = escapeRegExp(unicodeForm(code)).replaceAll(/[-‐–]/g, '[-‐–]')
  return new RegExp(String.raw`(?<![\p{L}\d]|[\p{L}\d][-‐_.])${literal}(?![\p{L}\d]|[-‐_.][\p{L}\d])`, 'u')
}

/** An item may itself hold a separator, as "Salt and Light" does. Its parts must then stay together, and in order. */
function listsExactly(value: string, items: string[]): boolean {
  const wanted = items.map((item) => partsOf(item)).sort((a, b) => b.length - a.length)
  const given: (string | null)[] = partsOf(value, wanted.flat().length + 1)
  for (const parts of wanted) {
    const at = given.findIndex((_, start) => parts.every((part, offset) => given[start + offset] === part))
    if (at < 0) return false
    given.fill(null, at, at + parts.length)
  }
  return given.every((part) => part === null)
}

function partsOf(list: string, limit = Infinity): string[] {
  const pieces = list.replaceAll(/^[ \t]*(?:[-*•]|\d{1,9}[.)]) /gm, '').split(/[,;，、\n]|\band\b| [&|] /i)
  const parts: string[] = []
  for (const piece of pieces) {
    const part = piece && normalise(plain(piece).replaceAll(/[[\]]/g, ''))
    if (part && parts.push(part) >= limit) break
  }
  return parts
}

/** The pattern may spell out the answer's presentation or leave it out, so both forms are tried. */
function regexMatches(source: string, value: string): boolean {
  const texts = [value.replaceAll(/^[*`\s]+|(?<![*`\s])[*`\s]+$/g, ''), normalise(value)]
  try {
    const script = 'texts.some((text) => new RegExp(source, "i").test(text))'
    return runInNewContext(script, { source, texts }, { timeout: REGEX_TIMEOUT_MS }) === true
  } catch (error) {
    throw new RegexTimeout(
      `/${source}/ is not valid, or ran for over ${REGEX_TIMEOUT_MS} ms on the answer. Simplify it.`,
      { cause: error },
    )
  }
}

export function escapeRegExp(text: string): string {
  return text.replaceAll(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
}
