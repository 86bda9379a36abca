import { z } from 'zod'
import { type Expectation, expectationSchema } from '../../fixtures/tasks/rules.ts'
import { isJson, objectOf } from '../base/loose-json.ts'
import { messageOf } from '../base/usage-error.ts'
import { warn } from '../base/warn.ts'

export const ONE_KIND = 'expected exactly one of integer, number, text, code, list, regex and unavailable: true'

const VALUES = new Map([
  ['integer', 'a whole number, such as 1234'],
  ['number', 'a number, such as 1234.5'],
  ['text', 'one text. Put it in quotes if it starts with [ or {'],
  ['code', 'one code. Put it in quotes if it starts with [ or {'],
  ['regex', 'one pattern. Put it in single quotes if it starts with [ or {'],
  ['list', 'texts in square brackets, such as [red, blue]'],
  ['contains_all', 'texts in square brackets, such as [red, blue]'],
  ['contains_any', 'texts in square brackets, such as [red, blue]'],
  ['unavailable', 'true. If there is an answer, expect that instead'],
])

const LITERAL = /^\/(.+)\/([gimsu]*)$/s

/** Each is tried on a pattern without its escaped backslashes. JavaScript takes them all, and means something else. */
const TRAPS: [RegExp, string][] = [
  [/[\b]/, 'holds a backspace, which is what \\b means in double quotes. Write \\\\b'],
  [/\\[AZz]/, 'has \\A or \\Z, which JavaScript reads as a letter. Write ^ or $'],
  [/\\[pP]\{|\[:[a-z]+:\]/, 'has a named class, which is read as plain letters here. Write a range, such as [a-z]'],
  [
    /^\/(\^.*\/[gimsu]*|.*[^\\]\$\/[gimsu]*)$/s,
    'has the flag m or s, and no flag can be given. Write it with no slashes, and [\\s\\S] for any character',
  ],
]

/** What a user expects of an answer, read as it was plainly meant. */
export const expectSchema = z
  .union(expectationSchema.options, { error: ({ input }) => whyNot(input) })
  .overwrite(asMeant)
  .check(({ value, issues }) => {
    const message = typeof objectOf(value).regex === 'string' && 'regex' in value && regexProblem(value.regex)
    if (message) issues.push({ code: 'custom', path: ['regex'], input: value, message })
  })

function whyNot(given: unknown): string {
  const [kind = '', ...others] = Object.keys(objectOf(given))
  if (isJson(given) && kind === '') return `has no value: ${ONE_KIND}`
  return VALUES.has(kind) && others.length === 0 ? `${kind} takes ${VALUES.get(kind)}` : ONE_KIND
}

/** A YAML block ends in a line break, which nobody means as part of an answer. */
function asMeant(expect: Expectation): Expectation {
  const chomp = (text: string): string => (text.endsWith('\n') && text.trimEnd()) || text
  if ('code' in expect) return { code: expect.code.trim() || expect.code }
  if ('regex' in expect) return { regex: withoutSlashes(chomp(expect.regex)).replace(/^\(\?i\)(?=.)/, '') }
  if ('contains_all' in expect) return { contains_all: expect.contains_all.map(chomp) }
  if ('contains_any' in expect) return { contains_any: expect.contains_any.map(chomp) }
  return expect
}

/** `/^a$/` and `/a/i` are literals, but `/orders/` may be a path. */
function withoutSlashes(regex: string): string {
  const [, body, flags = ''] = LITERAL.exec(regex) ?? []
  if (body === undefined) return regex
  if (!/[ms]/.test(flags) && (flags || /^\^|[^\\]\$$/.test(body))) return body
  if (!/^\^|\$$/.test(body))
    warn(`The regex ${regex} matches only an answer that holds its slashes. If they only enclose it, leave them out.`)
  return regex
}

export function regexProblem(regex: string): string | undefined {
  try {
    RegExp(regex, 'i')
  } catch (error) {
    return messageOf(error)
  }
  const unescaped = regex.replaceAll('\\\\', '_')
  return TRAPS.find(([trap]) => trap.test(unescaped))?.[1]
}
