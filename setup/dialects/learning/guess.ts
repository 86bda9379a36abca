import { type Json, objectOf } from '../../base/loose-json.ts'
import type { Address } from '../readers/table.ts'
import type { Offer, Parameter } from './offers.ts'
import { HOST } from './off-limits.ts'
import type { Step } from './spec.ts'
import { anyOf, type Meaning, type Role, ROLES } from './words.ts'

export type Slot = keyof typeof ROLES

/** What is known so far that bears on every guess. */
export interface Known {
  offers: Offer[]
  address: Address
  /** The parameter that carries the id of a page or a session. */
  handle?: string
}

export interface Guess {
  offer: Offer
  step: Step
  /** Which parameter took each slot. */
  taken: Partial<Record<Slot, Parameter>>
}

const SIGNS: Record<Address, RegExp> = {
  ref: anyOf('ref reference uid snapshot id'),
  index: anyOf('index number node.id id'),
  css: anyOf('css selector locator'),
  xpath: anyOf('xpath'),
  text: anyOf('text label name link caption'),
}

const FROM = anyOf('from source start origin src')
const TO = anyOf('to into onto end destination dest drop')

/** The offers that may mean this, likeliest first. */
export function offersFor({ is, named, not, about }: Meaning, offers: Offer[]): Offer[] {
  const scoreOf = (offer: Offer): number => {
    // The description of a tool with several actions speaks of all of them.
    const summary = offer.family ? '' : offer.summary.split(' ', 7).join(' ')
    const opening = summary.split(' ', 2).join(' ')
    if (not?.test(offer.name) || not?.test(opening) || about?.test(offer.about) === false) return 0
    const byName = is.test(offer.name) ? 4 : named?.test(offer.name) ? 2 : 0
    const score = byName + (is.test(opening) ? 3 : is.test(summary) ? 1 : 0)
    return score && score + 1 / (1 + offer.name.length)
  }
  return ranked(offers, scoreOf)
}

/** The calls that may do this with these values, likeliest first. */
export function guesses(meaning: Meaning, slots: Slot[], known: Known): Guess[] {
  const all = offersFor(meaning, known.offers).map((offer) => bind(offer, slots, known))
  return [0, 1].flatMap((rank) => all.flatMap((ways) => ways[rank] ?? []))
}

/** The ways to give an offer these values and all else that it requires, likeliest first. */
export function bind(offer: Offer, slots: Slot[], known: Known): Guess[] {
  // Where a tool takes either a number or a selector, a number given as the selector is waited for in vain.
  const isNumbered =
    known.address === 'index' && offer.parameters.some(({ name, type }) => type === 'number' && SIGNS.index.test(name))
  const free = offer.parameters.filter(
    ({ key, name, choices }) =>
      key !== known.handle &&
      !(isNumbered && SIGNS.css.test(name)) &&
      (choices.length === 0 || (slots.includes('key') && choices.includes('Enter'))),
  )
  // A tool's only parameter, if nothing is said of it, is as good as required.
  const isAlone = free.length === 1 && free[0]?.about === ''
  let ways: { taken: Guess['taken']; score: number }[] = [{ taken: {}, score: 1 }]
  for (const slot of slots) {
    ways = ways.flatMap(({ taken, score }) =>
      free.flatMap((parameter) => {
        const fit = Object.values(taken).includes(parameter)
          ? 0
          : fitOf(isAlone ? { ...parameter, isRequired: true } : parameter, slot, slots, known.address)
        return fit > 0 ? [{ taken: { ...taken, [slot]: parameter }, score: score + fit }] : []
      }),
    )
  }
  const best = Math.max(...ways.map(({ score }) => score))
  return ranked(ways, ({ score }) => (score >= best - 2 ? score : 0)).flatMap(({ taken }) => {
    const args = argumentsOf(offer.parameters, taken, known)
    return args ? [{ offer, taken, step: { tool: offer.tool, args: { ...offer.fixed, ...args } } }] : []
  })
}

/** The same call with a switch turned on. Nothing if it has no such switch. */
export function withSwitch({ offer, step }: Guess, sign: RegExp): Step | undefined {
  const isIt = ({ type, name, about }: Parameter): boolean => type === 'boolean' && sign.test(`${name} ${about}`)
  const group = offer.parameters.find(({ type, members }) => type === 'object' && members.some(isIt))
  const [own, member] = [offer.parameters.find(isIt), group?.members.find(isIt)]
  if (own) return { ...step, args: { ...step.args, [own.key]: true } }
  if (!group || !member) return undefined
  return { ...step, args: { ...step.args, [group.key]: { ...objectOf(step.args[group.key]), [member.key]: true } } }
}

/** Whether a parameter says that it takes this kind of address. */
export function takes(parameter: Parameter, offer: Offer, address: Address): boolean {
  if (parameter.type === 'number') return address === 'index'
  if (memberFor(parameter, address)) return true
  const ways = offer.parameters.flatMap(({ choices }) => choices).join(' ')
  return SIGNS[address].test(/css|xpath/i.test(ways) ? ways.toLowerCase() : `${parameter.name} ${parameter.about}`)
}

export function ranked<Item>(items: Item[], scoreOf: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, score: scoreOf(item) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item)
}

function fitOf(parameter: Parameter, slot: Slot, slots: Slot[], address: Address): number {
  const { named, told, not, types }: Role = ROLES[slot]
  const { name, about, type, isRequired, members } = parameter
  const isElement = slot === 'target' || slot === 'to'
  const opening = about.split(' ', 6).join(' ')
  const isShaped = members.length > 0
  const suitsType = isShaped ? isElement && named.test(name) && memberFor(parameter, address) : types.includes(type)
  if (!suitsType || not?.test(`${name} ${opening}`)) return 0
  if (HOST.test(`${name} ${opening}`) || (isElement && type === 'number' && address !== 'index')) return 0
  // No address but the calibration site's is ever sent, and no path but that of its file.
  if (slot !== 'url' && /\b(url|uri|href|endpoint)\b/.test(`${name} ${about.split(' ', 2).join(' ')}`)) return 0
  if (slot !== 'file' && /\b(path|file|filename|command)\b/.test(name) && !/\bx path\b/.test(name)) return 0
  // A required parameter has to take something, whatever it is called.
  const fit =
    (named.test(name) ? (name.includes(' ') || isElement ? 2 : 5) : 0) +
    (told.test(about) ? 2 : 0) +
    (isRequired ? 1 : 0)
  if (!isElement) return fit
  const suits = type === 'number' || SIGNS[address].test(`${name} ${about}`)
  const end = slots.includes('to') && (slot === 'to' ? TO : FROM).test(name)
  return (fit || (address === 'text' && suits) ? fit + Number(suits) + Number(type === 'number') : 0) + (end ? 2 : 0)
}

function argumentsOf(parameters: Parameter[], taken: Guess['taken'], known: Known): Json | undefined {
  const args: Json = {}
  for (const parameter of parameters) {
    const [slot] = Object.entries(taken).find(([, own]) => own === parameter) ?? []
    const name = slot ?? (parameter.key === known.handle ? 'handle' : undefined)
    const value = name ? templateOf(name, parameter, known.address) : standingValue(parameter, taken, known)
    if (value !== undefined) args[parameter.key] = value
    else if (parameter.isRequired) return undefined
  }
  return args
}

/** Where an element is given as an object, such as `{ css: '#a' }`, the member for this kind of address. */
function memberFor({ alternatives }: Parameter, address: Address): Parameter | undefined {
  return alternatives.find(({ name, choices }) => choices.length === 0 && SIGNS[address].test(name))
}

function templateOf(slot: string, parameter: Parameter, address: Address): unknown {
  const { type } = parameter
  const member = memberFor(parameter, address)
  const shaped = member && { [member.key]: templateOf(slot, member, address) }
  if (type === 'array') return [shaped ?? `{${slot}}`]
  if (shaped) return shaped
  return type === 'string' ? `{${slot}}` : `{${slot}:${type}}`
}

/** What to give a parameter that takes none of the verb's values. */
function standingValue(parameter: Parameter, taken: Guess['taken'], known: Known): unknown {
  const { name, about, type, choices, isRequired, schema, members } = parameter
  const said = `${name} ${about}`
  const choice = (sign: RegExp): string | undefined => choices.find((word) => sign.test(word.toLowerCase()))
  if (type === 'boolean' && /headless/.test(said)) return true
  if (taken.target && choice(/^(css|xpath)/)) return choice(SIGNS[known.address]) ?? choice(new RegExp(known.address))
  // A page that a default limit cut short would be held against the server.
  if (type === 'number' && /^max(imum)? (number of )?(length|chars|characters)\b/m.test(`${name}\n${about}`))
    return schema.maximum ?? 1_000_000
  if (taken.url && /wait/.test(said) && choice(/^load$/)) return choice(/^load$/)
  if (type === 'object' && (isRequired || members.some((member) => /headless/.test(member.name))))
    return argumentsOf(members, {}, known)
  if (!isRequired) return undefined
  if (schema.default !== undefined) return schema.default
  if (choices.length > 0) return choice(/^(chrom(e|ium)|load|url|png)$/) ?? choices[0]
  if (type === 'boolean') return false
  const isCaption = /\b(name|description|label|title|human.readable|reason|intent)\b/.test(said.split(' ', 6).join(' '))
  if (type !== 'string' || !isCaption) return undefined
  if (/\b(attribute|property|file|path|url)\b/.test(said)) return undefined
  if (!taken.target) return 'page'
  return taken.to && !FROM.test(name) ? '{toName}' : '{name}'
}
