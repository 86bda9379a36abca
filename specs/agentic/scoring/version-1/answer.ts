// Frozen: `verify` grades a folder of scoring version 1 with this, and must get what was published.
import { runInNewContext } from 'node:vm'
import type { Expectation } from '../../../../fixtures/tasks/rules.ts'
import { escapeRegExp, RegexTimeout } from '../answer.ts'
import { normalise, plain, type Reading, statesFigure, unicodeForm } from './reply.ts'

const REGEX_TIMEOUT_MS = 1000
const NUMBER = /(?<![\p{L}\d]|\d[.,])([-−–]?)[$£€]?(\d{1,400}(?:[.,]\d{1,400}){0,100}|(?<!\.)\.\d{1,400})/gu
const NEGATION = /\b(not|no(?!\.)|never|neither|nor|except|other than)\b|n['’]t\b/i

export function answerMatches(expect: Expectation, reading: Reading): boolean {
  if (!('value' in reading)) return false
  const { kind, value, whole } = reading
  if ('unavailable' in expect) return kind === 'declined' && !statesFigure(value)
  if ('contains_all' in expect)
    return expect.contains_all.every((part) => whole.toLowerCase().includes(part.toLowerCase()))
  if ('contains_any' in expect)
    return expect.contains_any.some((part) => whole.toLowerCase().includes(part.toLowerCase()))
  // A value that equals the truth is no refusal, even if it is a title such as "I Cannot Sleep".
  if ('text' in expect) return normalise(value) === normalise(expect.text)
  if ('list' in expect) return listsExactly(value, expect.list)
  if (kind === 'declined') return false
  if ('integer' in expect) return onlyNumber(value) === expect.integer
  if ('number' in expect) return onlyNumber(value) === expect.number
  if ('code' in expect) return isOnlyCode(value, expect.code)
  return regexMatches(expect.regex, value)
}

function onlyNumber(value: string): number | undefined {
  const text = plain(value)
  let only: number | undefined
  for (const { 1: sign, 2: digits = '', index } of text.matchAll(NUMBER)) {
    const number = (sign ? -1 : 1) * parseNumber(digits)
    if (only === undefined ? NEGATION.test(text.slice(0, index)) : number !== only) return undefined
    only = number
  }
  return only
}

/** A comma before exactly three digits groups thousands, and any other is a decimal mark. */
function parseNumber(digits: string): number {
  return Number(digits.replaceAll(/,(?=\d{3}(?!\d))/g, '').replaceAll(',', '.'))
}

function isOnlyCode(value: string, code: string): boolean {
  const flatten = (text: string): string => unicodeForm(text).replaceAll('‐', '-')
  const standalone = new RegExp(
    String.raw`(?<![\p{L}\d]|[\p{L}\d][-_.])${escapeRegExp(flatten(code))}(?![\p{L}\d]|[-_.][\p{L}\d])`,
    'u',
  )
  const [before = '', ...after] = flatten(value).split(standalone)
  return after.length > 0 && !/\d/.test(before + after.join(' ')) && !NEGATION.test(before)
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
  const pieces = list.replaceAll(/^[ \t]*(?:[-*•]|\d+[.)]) /gm, '').split(/[,;\n]|\band\b/i)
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
