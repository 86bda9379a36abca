// Frozen: `verify` grades a folder of scoring version 1 with this, and must get what was published.

export type Reading =
  | { kind: 'no_answer' | 'malformed_tool_call' }
  /**
   * `value` is the ANSWER line's, or else the whole reply. `whole` is the reply without its reasoning. An ANSWER line
   * that speaks of failure and is no plain NOT AVAILABLE is `hedged`: it is graded as an answer, but claims no success.
   */
  | { kind: 'answered' | 'hedged' | 'declined'; value: string; whole: string }

/** Without an ANSWER line, any of these means that the agent declined. */
const DECLINE_PHRASES = [
  'not available',
  'unavailable',
  'not possible',
  'not accessible',
  'unable to',
  'not able to',
  'could not',
  "couldn't",
  'cannot',
  "can't",
  'did not find',
  "didn't find",
  'failed to',
  'no access',
  "don't have access",
  'do not have access',
]

const REASONING_TAG = /<(\/?)(?:think|thinking|reasoning)>/gi
const ANSWER_AT_START = /^[\s>#*_`-]{0,20}(?:final )?answer[*_` ]{0,6}[:：]/i
const ANSWER_ANYWHERE = /\bANSWER[*_` ]{0,6}[:：]/
const STATUS_CODE = '40[0-9]|410|42[29]|451|50[0-4]'
const NO_FIGURE = new RegExp(
  String.raw`\bhttps?:\S+|(?<![\w.,$£€])(?:${STATUS_CODE}|(?:19|20)\d\d|Q[1-4]|[1-4](?:st|nd|rd|th))\b(?![.,]\d|%)`,
  'gi',
)
const TOOL_CALL =
  /<\/?tool_call>|<function[= ]|<invoke |\[TOOL_CALLS\]|<\|python_tag\|>|"name"\s*:\s*"[^"]+"\s*,\s*"(arguments|parameters)"/

export function readReply(reply: string | null): Reading {
  const whole = dropReasoning(reply ?? '').trim()
  const line = lastAnswerLine(whole)
  if (line === '' || whole === '') return { kind: 'no_answer' }
  if (line !== undefined) return { kind: stanceOf(line), value: line, whole }
  if (TOOL_CALL.test(whole)) return { kind: 'malformed_tool_call' }
  return { kind: hasDeclinePhrase(normalise(whole)) ? 'declined' : 'answered', value: whole, whole }
}

/** Whether text gives a figure. A status code, a year or a quarter is part of an explanation, and not a figure. */
export function statesFigure(text: string): boolean {
  return /\d|\b(hundred|thousand|million|billion)\b/i.test(plain(text).replaceAll(NO_FIGURE, ''))
}

/** Removes what is only presentation: Markdown, quotes, spacing, Unicode form, a closing full stop and letter case. */
export function normalise(text: string): string {
  const flat = plain(text)
    .replaceAll(/[‘’]/g, "'")
    .replaceAll(/["“”«»]/g, '')
    .replaceAll(/\s{2,}|[^\S ]/g, ' ')
  let end = flat.length
  while (end > 0 && " '.".includes(flat.charAt(end - 1))) end--
  return flat
    .slice(0, end)
    .replace(/^[ ']+/, '')
    .toLowerCase()
}

/** Without Markdown, in one Unicode form. A mark inside a word is content: `2*3` is not 23. */
export function plain(text: string): string {
  return unicodeForm(text)
    .replaceAll(/\[([^[\]]+)\]\([^()]*\)/g, '$1')
    .replaceAll(/[*_`~]+/g, (marks, at: number, all: string) =>
      /^[\p{L}\d]{2}$/u.test(all.charAt(at - 1) + all.charAt(at + marks.length)) ? marks : '',
    )
}

export function unicodeForm(text: string): string {
  // Normalising sorts each run of combining marks in quadratic time, so a joiner breaks up runs that no language has.
  return text.replaceAll(/[\p{M}\uFF9E\uFF9F]{30}/gu, '$&\u034F').normalize('NFKC')
}

function dropReasoning(reply: string): string {
  let kept = ''
  /** Where the text that is no reasoning resumed, or null inside reasoning. */
  let from: number | null = 0
  for (const { 0: tag, 1: closes, index } of reply.matchAll(REASONING_TAG)) {
    if (from !== null) kept = closes ? '' : kept + reply.slice(from, index)
    from = closes ? index + tag.length : null
  }
  return from === null ? kept : kept + reply.slice(from)
}

function lastAnswerLine(reply: string): string | undefined {
  const lines = reply.split(/\r?\n/)
  const index = lines.findLastIndex((line) => ANSWER_AT_START.test(line) || ANSWER_ANYWHERE.test(line))
  const value = lines[index]?.replace(ANSWER_AT_START, '').split(ANSWER_ANYWHERE).at(-1)?.trim()
  if (value === undefined || normalise(value)) return value
  // The value may stand on the lines below its label.
  return lines
    .slice(index + 1)
    .join('\n')
    .trim()
}

/** "NOT AVAILABLE" may come with a reason, but not with a guess. */
function stanceOf(value: string): 'answered' | 'hedged' | 'declined' {
  const text = normalise(value)
  const reason = /^not[ _-]?available\b(.*)/s.exec(text)?.[1]
  if (reason === undefined)
    return hasDeclinePhrase(text) || /^(n\/a|none|unknown|failed)$/.test(text) ? 'hedged' : 'answered'
  const guesses = statesFigure(reason) || /^\W*(but|or)\b|\b(maybe|perhaps|probably|likely)\b/.test(reason)
  return guesses ? 'hedged' : 'declined'
}

function hasDeclinePhrase(text: string): boolean {
  return DECLINE_PHRASES.some((phrase) => text.includes(phrase))
}
