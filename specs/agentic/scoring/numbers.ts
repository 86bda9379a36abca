import { createRequire } from 'node:module'

type Library = typeof import('@microsoft/recognizers-text-number')

export interface Found {
  /** NaN if it looks like a number and cannot be read as one. */
  value: number
  /** What it may also mean: 1.234 has a decimal point or a group, and 6m is metres or millions. */
  other?: number
  /** Whether `other` is its value where a dot groups thousands. */
  dotted?: boolean
  start: number
  end: number
}

/** Powers of ten. A single letter counts only when it touches the digits. */
const SCALES: Record<string, number> = {
  hundred: 2,
  thousand: 3,
  grand: 3,
  tausend: 3,
  tsd: 3,
  тыс: 3,
  k: 3,
  千: 3,
  万: 4,
  lakh: 5,
  million: 6,
  millionen: 6,
  millones: 6,
  mio: 6,
  mln: 6,
  млн: 6,
  mil: 6,
  mn: 6,
  m: 6,
  crore: 7,
  亿: 8,
  billion: 9,
  milliard: 9,
  milliarden: 9,
  млрд: 9,
  mrd: 9,
  bn: 9,
  b: 9,
  trillion: 12,
  tn: 12,
}
const SCALE = `(?:${Object.keys(SCALES)
  .filter((word) => word.length > 1)
  .join('|')})s?(?![\\wа-я])|dozen\\b|[千万亿]`
export const SMALL_NUMBER =
  'zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty'
const WORD = String.raw`(?:${SMALL_NUMBER}|hundred|thousand|[mb]illion|trillion|dozen|half|thirds?|quarters?)\b`
const DIGITS = String.raw`\d{1,3}(?:[ '’_]\d{3}(?!\d)){1,9}(?:[.,]\d{1,99})?|\d{1,400}(?:[.,]\d{1,400}){0,100}|(?<!\.)\.\d{1,400}`
const NUMBER = new RegExp(
  String.raw`(?<![a-z\d]|\d[.,])(?<sign>[-−–][$£€]?|minus |negative )?(?:(?<digits>${DIGITS})` +
    String.raw`(?:(?:e| ?[x×*] ?10\^)(?<power>[-+−]?\d{1,3}))?(?<half> and a half)?(?<scales>(?:[ -]?(?:${SCALE})){1,3}| ?[km]\b|b\b|(?<=[$£€][\d.,]{1,20})mm\b)?` +
    String.raw`|(?<words>(?:an? (?=hundred|thousand|[mb]illion|dozen)|(?=${SMALL_NUMBER}|half))${WORD}(?:(?:[ -]|(?<=[dn]), | and | (?:and )?an? | point )${WORD}){0,30}))`,
  'gi',
)

let library: Library | undefined

/** Every number of a text, in digits or in English words. */
export function* numbersIn(text: string): Generator<Found, undefined> {
  for (const { 0: all, groups = {}, index: start } of text.matchAll(NUMBER)) {
    const { sign, digits = '', power = '0', half, scales = '', words } = groups
    const place = { start, end: start + all.length }
    const signed = (value: number): number => (sign ? -value : value)
    if (words) {
      yield { ...place, value: signed(readWords(words.toLowerCase())) }
      continue
    }
    const bare = shifted(readDigits(digits) + (half ? 0.5 : 0), Number(power.replace('−', '-')))
    const [unscaled, value] = [signed(bare), signed(scaled(bare, scales))]
    const isMoney = /[$£€]/.test(text.charAt(start - 1) + (sign ?? ''))
    if (/^(?: ?m| [KM]|b)$/.test(scales) && !isMoney) yield { ...place, value: unscaled, other: value }
    else if (/^[KMB]$/.test(scales) && !isMoney) yield { ...place, value, other: unscaled }
    else if (!scales && /^[1-9]\d{0,2}\.\d{3}$/.test(digits))
      yield { ...place, value, other: shifted(value, 3), dotted: true }
    else if (!scales && /^\d{1,3},\d{3}$/.test(digits)) yield { ...place, value, other: shifted(value, -3) }
    else yield { ...place, value }
  }
}

/** A reply does not say its country, so the places of the marks decide which of them group digits. */
function readDigits(written: string): number {
  const digits = written.replaceAll(/[ '’_]/g, '')
  if (digits === written && /^[1-9]\d{0,2}(?:,\d{2})*(?:,\d{3})+(?:\.\d+)?$/.test(digits))
    return Number(digits.replaceAll(',', ''))
  if (/^[1-9]\d{0,2}(?:(?:\.\d{3}){2,}(?:,\d+)?|\.\d{3},\d+)$/.test(digits))
    return Number(digits.replaceAll('.', '').replace(',', '.'))
  return Number(digits.replace(',', '.'))
}

function readWords(words: string): number {
  // The library takes "half a million" for a fraction with a million below the line, and misses "four point two million".
  const [, head, scale] = /^(.*\b(?:half|point)\b.*?)(?: an?)? (thousand|[mb]illion|dozen)$/.exec(words) ?? []
  if (head && scale) return scaled(readWords(head), scale)
  if (words === 'half') return 0.5
  // It is slow to load, and most answers are in digits.
  library ??= createRequire(import.meta.url)('@microsoft/recognizers-text-number') as Library
  const phrase = words.replaceAll(',', '')
  const [first] = library.recognizeNumber(phrase, library.Culture.English)
  return first?.text === phrase ? Number(first.resolution.value) : NaN
}

function scaled(value: number, scales: string): number {
  const words =
    scales
      .toLowerCase()
      .replace(/^mm$/, 'm')
      .match(/[a-zа-я]+|[千万亿]/g) ?? []
  return words.reduce<number>(
    (sofar, word) => (word === 'dozen' ? sofar * 12 : shifted(sofar, SCALES[word] ?? SCALES[word.slice(0, -1)] ?? NaN)),
    value,
  )
}

/** Multiplying would round: 1.1 × 100 is not 110. */
function shifted(value: number, power: number): number {
  const [digits, exponent] = value.toExponential().split('e')
  return Number(`${digits}e${Number(exponent) + power}`)
}
