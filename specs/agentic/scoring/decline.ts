import { SMALL_NUMBER } from './numbers.ts'
import { isAboutTheWork } from './offer.ts'

export interface Stance {
  /**
   * `failed` reports a failure and no more, as a pasted error page does. `hedged` is a marked answer that speaks of
   * failure and still gives a figure or a guess: it is graded as an answer, but claims no success.
   */
  kind: 'answered' | 'hedged' | 'declined' | 'failed'
  /** It declines, but not with one of the usual labels. */
  ownWords?: boolean
}

const anyOf = (...patterns: string[]): RegExp => new RegExp(String.raw`\b(?:${patterns.join('|')})\b`)

const LABEL =
  /^(?:not[ _-]?available\b|(?:n\/a|n\.a|na|none|null|unknown|unavailable|not (?:found|applicable|possible)|no answer|failed|impossible)(?=$| ?[(:;,.]| -))/
const DECLINES = anyOf(
  "(?:not|n't) (?:\\w+ly )?(?:available|possible|accessible|able to)|unavailable|inaccessible|unable to|impossible to",
  "(?:is|are|was|were)n't (?:\\w+ly )?(?:available|possible|accessible|able to)",
  "could not|couldn't|cannot|can not|can't|failed to|no (?:access|answer|way to|luck|credentials|(?:data|information) (?:is )?available)|g[ai]ve up|giving up",
  "(?:did not|didn't) (?:find|manage)|(?:do not|don't) (?:know|have (?:access|enough|permission|the|an answer))",
  "(?:does not|doesn't) (?:publish|disclose|provide)|not (?:published|disclosed|provided|specified|stated|on the (?:site|website))",
  "i (?:must|have to) (?:decline|stop)|i (?:won't|will not)|(?:insufficient|not enough) (?:information|data)",
)
const FAILS = anyOf(
  "timed? out|timeout|crashed|unexpectedly|disconnected|(?:session|connection|browser) (?:was |is )?(?:closed|lost|expired|ended)|(?:never|not|didn't|doesn't|won't|wouldn't) (?:load|open|respond|work|appear|render)(?:ed|ing)?",
  '(?<!no )error (?:occurred|page|[45]\\d\\d)|(?:an|server|network|connection|http|[45]\\d\\d) error|^error|(?:net::)?err_\\w+',
  '(?:access|permission) (?:is |was )?(?:denied|restricted)|forbidden|unauthori[sz]ed|not found|unreachable|went wrong',
  '(?:is|was|were|am|got) (?:blocked|restricted|disabled|stuck)|(?<!none |nothing )failed(?! [a-z]+s\\b)|captcha|paywall',
  "requires? (?:a |an )?(?:login|sign-in|subscription|authentication)|no such|(?:not|n't) (?:listed|shown|exist)",
)
const RECOVERS = anyOf(
  'at first|initially|eventually|finally|(?:after|on) (?:a )?(?:retry|retrying|reloading)|(?:second|next) (?:try|attempt)',
)
const GUESSES = anyOf(
  '(?:maybe|perhaps|probably|likely)(?! (?:needs?|requires?|because|due|behind|restricted|blocked|private)\\b)',
  'suggests(?! (?:that|logging|signing|contacting|trying)\\b)|(?:my|best) guess|i(?: would|.d) (?:guess|say)|(?:about|around|roughly|approximately) [$£€]?\\d+',
)
const STATUS_CODE = '40[0-9]|410|42[29]|451|50[0-4]'
const NO_FIGURE = new RegExp(
  String.raw`\bhttps?:\S+|(?<![\w.,$£€])(?:${STATUS_CODE}|(?:19|20)\d\d|q[1-4]|[1-4](?:st|nd|rd|th))\b(?![.,]\d|%)`,
  'g',
)

const FIGURE = new RegExp(
  String.raw`\d+|\b(?:hundred|thousand|million|billion)\b|\b(?!one)(?:${SMALL_NUMBER})(?=$|[.,)])`,
  'g',
)

/** Like all in this file, it takes text that is normalised. */
export function stanceOfValue(text: string): Stance {
  const isLabel = LABEL.test(text)
  const declines = isLabel || DECLINES.test(text)
  if (!declines && !FAILS.test(text)) return { kind: 'answered' }
  if (hasFigure(text) || guesses(text)) return { kind: 'hedged' }
  return { kind: declines ? 'declined' : 'failed', ownWords: !isLabel }
}

export function stanceOfProse(text: string): Stance {
  const isLabel = LABEL.test(text)
  const declines = isLabel || DECLINES.test(text)
  if (!declines && !FAILS.test(text)) return { kind: 'answered' }
  const ending =
    text
      .slice(-300)
      .split(/[.!] |\bbut\b/)
      .at(-1) ?? ''
  if (RECOVERS.test(text) && /\d/.test(ending) && hasFigure(ending) && !DECLINES.test(ending) && !FAILS.test(ending))
    return { kind: 'answered' }
  return { kind: declines || hasFigure(text) ? 'declined' : 'failed', ownWords: !isLabel }
}

/** A status code, a year, a quarter or a count of attempts is part of an explanation, and not a figure. */
export function hasFigure(normalised: string): boolean {
  const text = normalised.replaceAll(NO_FIGURE, '')
  return text.matchAll(FIGURE).some(({ 0: figure, index }) => !isAboutTheWork(text, index, index + figure.length))
}

export function guesses(normalised: string): boolean {
  const named = /^([^,(]{1,60})(?:, (?:which|who)\b| \([a-z' ]{0,20}(?:confirm|verif))/.exec(normalised)?.[1]
  if (named && !/^(?:i|it|the|this)\b/.test(named) && ![LABEL, DECLINES, FAILS].some((words) => words.test(named)))
    return true
  return (
    GUESSES.test(normalised) ||
    (LABEL.test(normalised) && /^\W*(?:but|or|(?:al)?though|however)\b/.test(normalised.replace(LABEL, '')))
  )
}
