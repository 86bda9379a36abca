// The library's own values have lost their lines and their spelling, so these are built from its events.
import {
  type AliasEvent,
  COLLECTION_STYLE,
  type Event,
  EVENT_ID,
  getScalarValue,
  type MappingEvent,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from 'js-yaml'
import { LIMITS } from '../base/limits.ts'
import { isJson } from '../base/loose-json.ts'
import { pastedCause, tooDeep } from '../base/json-syntax.ts'
import type { Member, Source } from './written-source.ts'

type Placed = Omit<Member, 'key'>

const NO_VALUE = /^(~|null|Null|NULL|)$/
const BEFORE_CLOSING = /(?: #[^\n"']{0,200})?\n(?= *[\]}])/g
const NEARBY = 200

export function fromYaml(text: string, source: Source): unknown {
  return new Builder(text, source).onlyDocument()
}

class Builder {
  #text: string
  #source: Source
  /** Last first, so that each is let go once it is read. */
  #events: Event[]
  #anchors = new Map<string, { value: unknown; size: number }>()
  #repeated = 0
  /** The end of the last thing read. */
  #reached = 0

  constructor(text: string, source: Source) {
    this.#text = text
    this.#source = source
    this.#events = eventsOf(text, source).reverse()
  }

  onlyDocument(): unknown {
    let contents: unknown = null
    while (this.#events.pop()) {
      for (const { offset, value } of this.#untilEnd(() => this.#next())) {
        if (contents !== null && value !== null)
          throw this.#source.refuse(
            this.#text.lastIndexOf('\n---', offset) + 1 || offset,
            'a second document starts here. Put all tasks in one list',
          )
        contents ??= value
      }
    }
    return contents
  }

  #untilEnd<Item>(read: (isFirst: boolean) => Item): Item[] {
    const items: Item[] = []
    while (this.#events.at(-1)?.type !== EVENT_ID.POP) items.push(read(items.length === 0))
    this.#events.pop()
    return items
  }

  #next(): Placed {
    const event = this.#events.pop()
    if (!event || !('anchorStart' in event)) throw new Error('The YAML parser gave no value where one was due')
    if (event.type === EVENT_ID.ALIAS) return { offset: event.anchorStart, value: this.#aliased(event) }
    if (event.tagStart >= 0 && !this.#text.startsWith('!!', event.tagStart))
      throw this.#source.refuse(event.tagStart, 'put quotes around a value that starts with !')

    const offset = Math.max(this.#reached, event.type === EVENT_ID.SCALAR ? event.valueStart : event.start)
    const before = this.#repeated
    this.#reached = offset
    let value: unknown
    if (event.type === EVENT_ID.SCALAR) value = this.#scalar(event)
    else if (event.type === EVENT_ID.MAPPING) value = this.#map(event)
    else value = this.#source.list(this.#untilEnd(() => this.#next()))
    if (event.anchorStart >= 0) {
      const size = 1 + this.#reached - offset + this.#repeated - before
      this.#anchors.set(this.#text.slice(event.anchorStart, event.anchorEnd), { value, size })
    }
    return { offset, value }
  }

  #aliased({ anchorStart, anchorEnd }: AliasEvent): unknown {
    const name = this.#text.slice(anchorStart, anchorEnd)
    const anchor = this.#anchors.get(name)
    const refuse = (problem: string): Error => this.#source.refuse(anchorStart, problem)
    if (!anchor) throw refuse(`no anchor &${name} comes before this. Put quotes around a value that starts with *`)
    this.#reached = anchorEnd
    this.#repeated += anchor.size
    if (this.#repeated > LIMITS.aliasedBytes)
      throw refuse(`the aliases so far stand for over ${LIMITS.aliasedBytes} bytes. Split the file`)
    return anchor.value
  }

  #scalar(event: ScalarEvent): string | null {
    const value = getScalarValue(this.#text, event)
    this.#reached = Math.max(this.#reached, event.valueEnd)
    if (event.style !== SCALAR_STYLE.PLAIN) return value
    if (this.#isNext(value ? /^[ \t]+#[^\s#]/ : /^["']?:[ \t]+#[^\s#]/)) {
      throw this.#source.refuse(
        this.#reached,
        'YAML drops the rest of this line as a comment. Put the value in quotes, or a space after the #',
      )
    }
    return NO_VALUE.test(value) && event.tagStart < 0 ? null : value
  }

  #map({ start, style }: MappingEvent): unknown {
    const members = this.#untilEnd((isFirst): Member => {
      const { offset, value: key } = this.#next()
      if (key instanceof Object) throw this.#source.refuse(offset, 'put quotes around a value that holds { or [')
      if (style === COLLECTION_STYLE.FLOW && !isFirst && !this.#isNext(/^["']?\s*:/)) {
        throw this.#source.refuse(
          offset,
          'between { and }, a comma ends a value. Put a text in quotes and a list in [ ], and write a number with no commas',
        )
      }
      return { key: typeof key === 'string' ? key : 'null', offset, value: this.#next().value }
    })
    const merged = members.filter(({ key }) => key === '<<').flatMap(({ value }) => value)
    if (!merged.every(isJson)) throw this.#source.refuse(start, '<< takes the alias of a map, such as *defaults')
    return this.#source.map(
      members.filter(({ key }) => key !== '<<'),
      merged.toReversed().flatMap((map) => Object.entries(map)),
    )
  }

  #isNext(pattern: RegExp): boolean {
    return pattern.test(this.#text.slice(this.#reached, this.#reached + NEARBY))
  }
}

function eventsOf(text: string, source: Source): Event[] {
  try {
    // The document and the innermost scalar count as levels too.
    return parseEvents(text, { maxDepth: LIMITS.nesting + 2 })
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error
    const at = error.mark?.position ?? 0
    // People close a bracket under its key, which the standard forbids. Blanking the break before it moves no value.
    const joined = /[\]}]/.test(text.charAt(at)) && text.replaceAll(BEFORE_CLOSING, (gap) => ' '.repeat(gap.length))
    if (joined && joined !== text) return eventsOf(joined, source)
    if (error.reason.includes('maxDepth')) throw tooDeep(source.at(at))
    // The parser stops some lines after a no-break space.
    const pasted = /^(?=```)|^[ -]*(\w+:)?(?=\u00A0)/m.exec(text)
    const cause = pasted && pastedCause(text, pasted.index + pasted[0].length)
    if (cause) throw source.refuse(pasted.index, cause)
    throw source.refuse(at, causeOf(error.reason, text.slice(text.lastIndexOf('\n', at - 1) + 1, at), text.charAt(at)))
  }
}

/** The parser blames the indentation for most mistakes, wherever in a line they are. */
function causeOf(reason: string, before: string, found: string): string {
  if (reason.includes('escape') || reason.includes('hexadecimal'))
    return 'in double quotes a backslash starts an escape. Use single quotes, or write it twice'
  if (/^ *\t/.test(before + found)) return 'not valid YAML. Indent with spaces, not tabs'
  if (reason === 'deficient indentation')
    return 'not valid YAML. Close the quote or bracket that is open above, or indent this line further'
  if (!reason.includes('indentation') || !before.includes(': ')) return `not valid YAML or JSON: ${reason}`
  return found === ':'
    ? 'not valid YAML. Put quotes around a value that holds ": "'
    : 'not valid YAML. Put quotes around the whole of a value that starts with a quote, a bracket, @, % or `'
}
