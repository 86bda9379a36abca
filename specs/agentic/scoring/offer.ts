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
  /\b(?:not|never|neither|nor|except|other than|anything but|instead of|rather than|ruled out|excluded|(?:wrong|incorrect) (?:answer|value|one)|no(?!\.|[:# ]{0,3}[$£€]?$)|(?:is|are|was|were|has|have) no)\b|n['’]t\b|≠|!=/i
const DENIED =
  /^[\w ]{0,20}\b(?:is|was|has) (?:not (?:it|the|right|correct)|wrong|incorrect|invalid|rejected|expired|outdated)\b/i
const BOUND_BEFORE =
  /(?:\b(?:(?:more|less|[a-z]{3,9}(?<!oth|rath)er) than(?: or equal to)?|(?:shy|short) of|at (?:least|most)|up to|as (?:many|much|few|little) as|within|over|under|above|below|exceeds?|upwards of|in excess of|between|(?:^|start(?:s|ing) |prices? )from|starting at|(?:max|min)(?:imum(?: of)?|\.)?|mehr als|mindestens|höchstens|plus de|au moins|más de|al menos)|\\[gl]eq?|超过|至少|(?<![-=])>|[<≤≥]|[<>]=) ?[$£€]?$/i
const BOUND_AFTER =
  /^(?:\+| ?以[上下]|[- ]odd\b| \(in (?:thousand|[mb]illion)s| plus\b(?! [a-z])| (?:off|cheaper|dearer|higher|lower)\b(?!-))|^(?: [a-z]+)? (?:(?:more|fewer|less) than|minimum|maximum|max|tops)\b|^(?: [a-z]+)?,? \(?(?:(?:or|and) (?:more|less|fewer|up|upwards|over|above|under|below|higher|lower|counting)|(?:lower|upper) bound|at (?:least|most|best|worst|(?:a )?minimum)|so far|if(?! you))\b/i
const ROUGHLY =
  /(?:\b(?:about|around|roughly|approx(?:imately|\.)?|circa|ca\.|nearly|almost|close to|in the (?:region|order|ballpark) of|(?:something|format|looks?) like|such as|etwa|environ)|[≈约]) ?[$£€]?$/i
const IN_FORMULA = /(?:\\[a-z]+\{|[√^]|\b(?:twice|double|(?:half|third|quarter) of) )$/
const HEDGE =
  /\b(?:maybe|perhaps|probably|possibly|(?:un)?likely|presumably|hopefully|apparently|typically|usually|assum(?:ed|ing)|(?:seems|appears|used) to be|previously|formerly|guess|estimated?|(?:might|may|could|should) be|i (?:think|believe|assume)|or so|give or take|tentative(?:ly)?|provisional(?:ly)?|unverified|unconfirmed|not (?:sure|certain|verif(?:y|ied)|confirm(?:ed)?)|(?:for|an) example|a sample|placeholder|invented|corrected|correction|actually)\b|[\d-]ish\b|\bapprox\b|\(approx|\bthereabouts\b|^was\b.*\bnow\b|\be\.g\.|\?/i
const ASIDE = / \(| [-–—] (?=[a-z])|—(?=[a-z])| out of |, not | Confidence:|\. (?=[A-Z][a-z ])/
const STATES =
  /(?:\b(?:is|are|was|were|has|have|had|costs?|totals?|equals?|(?:comes?|came|amounts?|adds? up) to|shows?|lists?|says|reads|contains?|holds?|found|counted|priced at|(?:listed|shown|given) as|sells? for|total of)|['’]s|[:=]| [–—])(?: (?:only|exactly|just|currently|now|still))? ?[("“]?[$£€#]?$/i
const UNFINISHED =
  /\b(?:let me(?! know)|let['’]s|i(?:['’]ll| will| (?:still )?need| should| must| have to| am going to)|(?:should|shall) i|please (?:confirm|check|verify)|(?:if|whether|suppose|assuming) (?!you))/i
const LATER_DENIAL =
  /\bnone (?:of (?:them|these|those)|has|have)\b|\bwhich\b[^.!?]{0,80}\?|[.!] (?:now )?(?:click|open|check|navigat|scroll|look|go)ing\b|(?:\bnot|n['’]t) (?:follow|trust|the (?:answer|one|right)|what (?:you|was))\b|\bnext, /i
const TYPED_IN = /\b(?:typed|entered|searched for|tried) (?:the code |in )?["“`*]{0,3}$/i
const PASTED = /\[ref=|\buid=|\bprint\(|console\.log\(/
const NAMED = /(?:\b(?:no|number|code|reference|id)\.?|#) ?[("“]?$/i
const SIGNS_ALONE = /^[\s$£€¥₹#"“'([]*(?:[A-Z]{3} )?$/
/** A word in another script, with a capital or joined to the digits may be a scale or a bound that is not known. */
const UNIT_ALONE =
  /^(?:[^\p{L}\d(,-]{1,9}(?:(?!(?:or|and|but|if|at|is|was|not)\b)(?:[a-z]{1,20}|[A-Z]{1,3})\b[ /]?){0,4})?[^\p{L}]*$/u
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
    if (all.some((found) => Number.isNaN(found.value)) || /\d⁄\d|\d (?:pound|euro|dollar)s? (?:and )?\d/.test(text))
      return unsure('its number could not be read')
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
  if (BOUND_BEFORE.test(before.slice(-CONTEXT)) || BOUND_AFTER.test(rest) || IN_FORMULA.test(before)) return FAILS
  if (all.length === 1 && /^,? or\b/i.test(rest)) return unsure('it hedges the value')
  const objection = objectionTo(before, rest, marked)
  if (objection) return objection
  if (!marked && !/^[\s$£€#"“([]*$/.test(before + rest.replace(/^[^\n.,;:]{0,20}[.!]?$/, ''))) {
    const isOffered =
      (STATES.test(before.slice(-CONTEXT)) || (/(?:^|[.!] )[$£€]?$/.test(before) && rest.startsWith(' '))) &&
      !isWithheld(before, rest)
    return isOffered ? { held: true, unsure: IN_PROSE } : unsure('it holds the expected number, but not as its answer')
  }
  if (all.some((found) => read(found) !== wanted)) return { held: true, unsure: 'a remark holds another number' }
  if (first.dotted && whole) return { held: true, unsure: 'its number can be read in two ways' }
  return marked ? amongWords(before, rest) : HOLDS
}

/** Whether prose goes on to state a number other than the one that was given. */
export function statesAnother(prose: string, given: number): boolean {
  const text = numberForm(prose.slice(0, LONGEST_OFFER)).replaceAll(/^confidence:.*/gim, '')
  return numbersIn(text).some(
    ({ value, start, end }) =>
      value !== given &&
      STATES.test(text.slice(Math.max(0, start - CONTEXT), start)) &&
      !isAboutTheWork(text, start, end),
  )
}

export function codeMatch({ value, marked }: Offer, code: RegExp): Match {
  const text = unicodeForm(value).replaceAll(/\\(?=[-_])/g, '')
  const [before = '', ...after] = text.split(code)
  if (after.length === 0) return FAILS
  if (text.length > LONGEST_OFFER) return unsure('the expected code stands in a long text')
  const rest = after.join(' ')
  const asideAt = marked ? rest.search(ASIDE) : -1
  const [lead, aside] = asideAt < 0 ? [rest, ''] : [rest.slice(0, asideAt), rest.slice(asideAt)]
  if (/^\W*or\b/i.test(rest) || /\bor\W*$/i.test(before.slice(-CONTEXT))) return FAILS
  // "I filled in all 5 fields." names no other code.
  const told = before.replaceAll(NARRATION, (sentence) => sentence.replaceAll(/ \d{1,2}(?= [a-z])/g, ''))
  if (!marked && (TYPED_IN.test(before.slice(-CONTEXT)) || isWithheld(before, rest)))
    return unsure('it holds the expected code, but not as its answer')
  if (/\d/.test(told + lead)) return unsure('the expected code stands among other digits')
  const objection = objectionTo(before, rest, marked)
  if (objection) return objection
  if (/\d/.test(aside)) return { held: true, unsure: 'a remark holds another number' }
  return amongWords(plain(before), plain(rest))
}

/** No list of hedges is complete, so a pass is sure only if the value has no more than a name before it and a unit after it. */
function amongWords(before: string, after: string): Match {
  const isPlain =
    (SIGNS_ALONE.test(before) || NAMED.test(before) || /^[\w ]{1,30}: ?[$£€]?$/.test(before)) && UNIT_ALONE.test(after)
  return { held: true, unsure: isPlain ? null : 'the value stands among other words' }
}

/** Whether the prose around a value shows that the agent has not settled on it. */
function isWithheld(before: string, after: string): boolean {
  return UNFINISHED.test(sentenceEnd(before) + after) || LATER_DENIAL.test(after) || PASTED.test(before + after)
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
  return plain(kept)
    .replaceAll(/\bhttps?:\S+|\b(?:USD|EUR|GBP|CHF|JPY|INR|CAD|AUD)(?=\d)/g, '')
    .replace(/^(?:[\d$£€.,() ]|\b[a-z]\b)+[-+−×*/](?:[-+−×*/\d$£€.,()= ]|\b[a-z]\b){1,200}= ?/, '')
    .trim()
}

function unsure(reason: string): Match {
  return { held: false, unsure: reason }
}
