// Whether a reply offers a value as its answer, or only holds it.
import { type Found, numbersIn } from './numbers.ts'
import { normalise, plain, unicodeForm } from './presentation.ts'

export interface Match {
  held: boolean
  /** Why a person might judge otherwise, if so. */
  unsure: string | null
}

interface Offer {
  value: string
  normalised: string
  marked: boolean
}

export const HOLDS: Match = { held: true, unsure: null }
export const FAILS: Match = { held: false, unsure: null }

const LONGEST_OFFER = 2000
const CONTEXT = 60
const IN_PROSE = 'it marks no answer, so the value was taken from its prose'

const NEGATION =
  /\b(?:not|never|neither|nor|except|other than|no(?!\.|[:# ]{0,3}[$£€]?$)|(?:is|are|was|were|has|have) no)\b|n['’]t\b|≠|!=/i
const DENIED = /^[\w ]{0,20}\b(?:is|was) (?:not (?:it|the|right|correct)|wrong|incorrect)\b/i
const BOUND_BEFORE =
  /(?:\b(?:(?:more|less|fewer|greater|higher|lower) than(?: or equal to)?|at (?:least|most)|up to|over|under|above|below|exceeds?|upwards of|in excess of|between|(?:^|start(?:s|ing) |prices? )from|starting at)|(?<![-=])>|[<≤≥]|[<>]=) ?[$£€]?$/i
const BOUND_AFTER =
  /^(?:\+| plus\b(?! [a-z]))|^(?: [a-z]+)?,? \(?(?:(?:or|and) (?:more|less|fewer|up|over|above|under|below|higher|lower)|at (?:least|most|minimum)|so far|if not more)\b/i
const ROUGHLY = /(?:\b(?:about|around|roughly|approx(?:imately|\.)?|circa|ca\.|nearly|almost|close to)|≈) ?[$£€]?$/i
const HEDGE =
  /\b(?:maybe|perhaps|probably|possibly|likely|presumably|guess|estimated?|(?:might|may|could|should) be|i (?:think|believe|assume)|or so|give or take|unverified|unconfirmed|not (?:sure|certain|verif(?:y|ied))|(?:for|an) example|placeholder|corrected|correction|actually)\b|[\d-]ish\b|\(approx|\be\.g\.|\?/i
const ASIDE = / \(| [-–—] (?=[a-z])|—(?=[a-z])| out of |, not |\. (?=[A-Z][a-z ])/
const STATES =
  /(?:\b(?:is|are|was|were|has|have|had|costs?|totals?|equals?|(?:comes?|came|amounts?|adds? up) to|shows?|lists?|says|reads|contains?|holds?|found|counted|priced at|total of)|['’]s|[:=])(?: (?:only|exactly|just|currently|now|still))? ?[("“]?[$£€#]?$/i
const UNFINISHED =
  /\b(?:let me(?! know)|let['’]s|i(?:['’]ll| will| (?:still )?need| should| am going to)|(?:should|shall) i|(?:if|whether|suppose|assuming) (?!you))/i
const NARRATION = /(?<=^|[.!]\s|\n)I [^.!\n]{1,200}[.!]\s/g
const DECORATION = /(?:\[\^?\d{1,3}\]|[\p{Extended_Pictographic}\uFE0F!. ])+$|^[\p{Extended_Pictographic}\uFE0F ]+/gu
const EFFORT =
  /^(?: (?:more|different|failed|separate))? (?:times|attempts?|tries|retries|reloads|clicks|tool calls)\b/i
const DOING =
  /\b(?:read|opened|visited|checked|tried|searched|loaded|waited|waiting|took|after|across|through)(?: (?:all|the|for)){0,2} $/i
const THINGS_DONE = /^ ?(?:pages?|tabs?|links?|urls?|steps?|ways|seconds?|minutes?|ms|s)\b/i
const PLACE = /\b(?:page|step|attempt|tab|http|status(?: code)?|error(?: code)?):? #?$/i

/** With `whole`, an integer is expected, so the dot of 1.234 groups thousands. */
export function numberMatch({ value, marked }: Offer, wanted: number, { whole }: { whole: boolean }): Match {
  if (value.length > LONGEST_OFFER) return FAILS
  const text = numberForm(value)
  const all = [...numbersIn(text)].filter((found) => !isPronoun(text, found))
  const read = (found: Found): number | undefined => (whole && found.dotted ? found.other : found.value)
  const mayBe = ({ value: first, other }: Found): boolean => first === wanted || other === wanted
  if (!all.some(mayBe)) {
    if (all.some((found) => Number.isNaN(found.value))) return unsure('its number could not be read')
    if (wanted === 0 && /\b(?:none|no|nil|nothing|free)\b/i.test(text)) return unsure('it may mean 0')
    return marked && all.length === 0 && /(?![a-z])[\p{L}\p{N}]/iu.test(text) && !/\d/.test(text)
      ? unsure('its number could not be read')
      : FAILS
  }

  const asideAt = marked ? text.search(ASIDE) : -1
  const lead = all.filter(({ start }) => start < asideAt)
  // A marked "page 3" may well be the answer, unless another number stands beside it.
  const candidates = (lead.length > 0 ? lead : all).filter(
    ({ start, end }) => (marked && all.length === 1) || !isAboutTheWork(text, start, end),
  )
  const [first] = candidates
  if (!first || !candidates.some(mayBe)) return unsure('it holds the expected number, but not as its answer')
  const aside = lead.length > 0 ? text.slice(asideAt) : ''
  const rest = text.slice(first.end)
  if (candidates.some((found) => read(found) !== read(first)) || (all.length > lead.length && /^\W*or\b/i.test(aside)))
    return /^(?: or |, | ?[-–/] ?| to )[$£€]?\d/.test(rest) ? FAILS : unsure('it holds several numbers')
  if (read(first) !== wanted) return unsure('its number can be read in two ways')

  const before = text.slice(0, first.start)
  if (BOUND_BEFORE.test(before.slice(-CONTEXT)) || BOUND_AFTER.test(rest)) return FAILS
  const objection = objectionTo(before, rest, marked)
  if (objection) return objection
  if (!marked && !/^[\s$£€#"“([]*$/.test(before + rest.replace(/^[^\n.,;:]{0,20}[.!]?$/, ''))) {
    const isOffered =
      (STATES.test(before.slice(-CONTEXT)) || (/(?:^|[.!] )[$£€]?$/.test(before) && rest.startsWith(' '))) &&
      !UNFINISHED.test(sentenceEnd(before) + rest)
    return isOffered ? { held: true, unsure: IN_PROSE } : unsure('it holds the expected number, but not as its answer')
  }
  if (all.some((found) => read(found) !== wanted)) return { held: true, unsure: 'a remark holds another number' }
  return { held: true, unsure: first.dotted && whole ? 'its number can be read in two ways' : null }
}

export function codeMatch({ value, marked }: Offer, code: RegExp): Match {
  const text = unicodeForm(value)
  const [before = '', ...after] = text.split(code)
  if (after.length === 0) return FAILS
  if (text.length > LONGEST_OFFER) return unsure('the expected code stands in a long text')
  const rest = after.join(' ')
  const asideAt = marked ? rest.search(ASIDE) : -1
  const [lead, aside] = asideAt < 0 ? [rest, ''] : [rest.slice(0, asideAt), rest.slice(asideAt)]
  if (/^\W*or\b/i.test(rest) || /\bor\W*$/i.test(before.slice(-CONTEXT))) return FAILS
  // "I filled in all 5 fields." names no other code.
  const told = before.replaceAll(NARRATION, (sentence) => sentence.replaceAll(/ \d{1,2}(?= [a-z])/g, ''))
  if (!marked && UNFINISHED.test(sentenceEnd(before) + rest))
    return unsure('it holds the expected code, but not as its answer')
  if (/\d/.test(told + lead)) return unsure('the expected code stands among other digits')
  return (
    objectionTo(before, rest, marked) ?? {
      held: true,
      unsure: /\d/.test(aside) ? 'a remark holds another number' : null,
    }
  )
}

/** A value that is not the expected text still offers it if it only decorates it, or is one sentence that ends by stating it. */
export function textMatch({ value, normalised, marked }: Offer, wanted: string): Match {
  const text = normalise(wanted)
  if (!normalised.includes(text)) return FAILS
  if (value.length > LONGEST_OFFER) return unsure('the expected text stands in a long text')
  if (normalise(normalised.replaceAll(DECORATION, '')) === text) return HOLDS
  const before = normalised.endsWith(text) ? normalised.slice(0, -text.length) : ''
  if (
    !/^(?:the|it|its|based on|according to)\b[^.!?]{0,200} (?:is|was):? $|^it(?: is|'s) $/.test(before) ||
    UNFINISHED.test(before)
  )
    return unsure('the expected text stands among other words')
  return objectionTo(before, '', marked) ?? { held: true, unsure: 'the text was taken from a sentence' }
}

/** Whether a number counts the agent's own doings, as in "3 attempts", "read 3 pages" and "on page 3". */
export function isAboutTheWork(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)]
  return EFFORT.test(after) || PLACE.test(before) || (DOING.test(before) && THINGS_DONE.test(after))
}

function objectionTo(before: string, after: string, marked: boolean): Match | undefined {
  const near = marked ? before : sentenceEnd(before)
  if (NEGATION.test(near) || DENIED.test(after))
    return /(?:not|n['’]t) $/i.test(near) ? FAILS : unsure('a negation stands near the value')
  const sentence = near + (marked ? after : (after.match(/^[^.!\n]*/)?.[0] ?? ''))
  return ROUGHLY.test(near.slice(-CONTEXT)) || HEDGE.test(sentence) ? unsure('it hedges the value') : undefined
}

function sentenceEnd(text: string): string {
  return text.split(/[.!?]\s(?=\S)|\n/).at(-1) ?? ''
}

function isPronoun(text: string, { start, end }: Found): boolean {
  if (!/^(?:one|half)$/i.test(text.slice(start, end))) return false
  const before = text.slice(Math.max(0, start - CONTEXT), start)
  return (
    /^(?: of| moment|-)/i.test(text.slice(end)) ||
    !(/(?:^\W*|\b(?:or|to|only|just|exactly) )$/i.test(before) || STATES.test(before))
  )
}

/** Keeps what `plain` would lose: a tilde is a hedge, and a raised digit is not the next digit. */
function numberForm(value: string): string {
  const kept = value.replaceAll(/(?<!~)~(?= ?[$£€]?\d)|\\approx/g, '≈').replaceAll(/(?<=\d)[⁰¹²³⁴-⁹]+/g, '^$&')
  return plain(kept.replaceAll(/~~[^~]{1,60}~~|<(s|del)>[^<]{1,60}<\/\1>/g, ''))
    .replaceAll(/\bhttps?:\S+|\b(?:USD|EUR|GBP|CHF|JPY|INR|CAD|AUD)(?=\d)/g, '')
    .replace(/^[\d$£€.,() ]+[-+−×*/][-+−×*/\d$£€.,() ]{1,200}= ?/, '')
    .trim()
}

function unsure(reason: string): Match {
  return { held: false, unsure: reason }
}
