import { type Described, plainKey } from './described.ts'
import { unescaped } from './quoted.ts'
import { HOLDS_A_VALUE, roleOfWord } from './roles.ts'

const BULLET = /^(?:[-*+•] |[│├└─|` ]+ |\*(?=\[)|\|\w+\|)/
/** `uid=1_2`, `[12]`, `[ref=e1]`, `@e1`, `12`, `12.`, `#12` or `e12:`. */
const HANDLE =
  /^(?:(?:uid|ref|id|index)=([\w.-]+) |\[(?:\w+[=:] ?)?(@?[\w-]{0,12}\d\w{0,9})\][*:]? *|(@\w+):? |#?([a-z]{0,3}\d+)(?:\[:\]|[.:)]? ))/
/** `<a`, `[a` or `link`, after any one-letter mark such as `[i]` or `[i:disabled]`. */
const KIND = /^(?:\[[^ap](?::(\w+))?\] (?=\w))?([<[]?)(#?[a-z][\w-]*)/i
const KEY = /^[ ,[\]()<>/|]*([a-z][\w-]*)?(=|: (?=["'\w]))?/i

/** The element on a line, followed by any options that the line lists. Nothing if the line is plain text. */
export function parseLine(line: string, depth: number): Described[] | undefined {
  const bare = line.replace(BULLET, '')
  const [head = '', ...handles] = HANDLE.exec(bare) ?? []
  const handle = handles.find(Boolean)
  const body = bare.slice(head.length)
  const attributes = new Map(handle ? [['ref', handle]] : [])
  if (handle && /^["']/.test(body)) return [{ kind: 'text', name: takeName(body, true)[0], depth, attributes }]
  const [start, state, bracket, kind = ''] = KIND.exec(body) ?? []
  if (!start) return undefined
  if (state) attributes.set(state, 'true')

  let rest = body.slice(start.length)
  let name = ''
  if (bracket) {
    // Markup with no handle is HTML, and a word in brackets with none is prose.
    if (!handle && (bracket === '<' || !roleOfWord(kind))) return undefined
    rest = takeAttributes(rest, attributes, bracket === '<' ? '>' : ']')
  } else if (!(roleOfWord(kind) ?? isMarked(head, kind + rest, depth)) || !/^(?:$|:| +["'[(]| \w+=)/.test(rest))
    return undefined
  rest = rest.trimStart()
  if (bracket === '<') [name, rest] = [rest.replace(/(?:<\/[\w-]+>|\/>)$/, ''), '']
  else if (/^["']/.test(rest)) [name, rest] = takeName(rest, roleOfWord(kind) === 'text')
  const text = takeAttributes(rest, attributes, ':').trim()
  const isBare = !name && attributes.size === 0
  // Any page may have a line such as "Search" or "Status: open".
  if (isBare && line === bare && (depth === 0 || kind !== kind.toLowerCase())) return undefined

  const element = { kind, name: name || text, depth, attributes }
  const options = optionsIn(attributes.get('options') ?? '', depth + 1)
  if (!name || !text) return [element, ...options]
  if (!HOLDS_A_VALUE.has(roleOfWord(kind) ?? ''))
    return [element, { kind: 'text', name: text, depth: depth + 1, attributes: new Map() }]
  attributes.set('value', text)
  return [element, ...options]
}

/** Whether a line whose first word is no role that we know is an element all the same, and not text such as "32 results". */
function isMarked(handle: string, body: string, depth: number): boolean {
  if (!/^#?\d/.test(handle)) return handle !== ''
  return depth > 0 && /^[A-Z]\w*$|^\w+ ["']/.test(body)
}

/** Few formats escape a quote, so a name ends at the first one that the line's end or an attribute follows. */
function takeName(text: string, isAll = false): [name: string, rest: string] {
  const quote = text.charAt(0)
  const closing = new RegExp(
    `(?<!(?<!\\\\)\\\\)${quote}(?=$|[*,:\\])>]| *[[(/]| [\\w-]+=| [a-z]+(?: [a-z]+){0,3}(?:$| [\\w-]+=))`,
  )
  const end = isAll && text.endsWith(quote) ? text.length - 2 : text.slice(1).search(closing)
  if (end < 0) return [text.slice(1), '']
  return [unescaped(text.slice(1, end + 1)), text.slice(end + 2)]
}

/** Reads `key="value"`, `key=value` and `flag` up to a closing mark, and gives what follows that. */
function takeAttributes(text: string, attributes: Map<string, string>, closing: string): string {
  let rest = text
  while (rest) {
    const closed = new RegExp(closing === ':' ? '^[ \\])]*:' : `^[ /]*\\${closing}`).exec(rest)
    if (closed) return rest.slice(closed[0].length)
    const [head = '', key, sign] = KEY.exec(rest) ?? []
    rest = rest.slice(head.length || 1)
    if (!key) continue
    const [value, tail] = sign ? takeValue(rest, closing) : ['true', rest]
    if (!attributes.has(plainKey(key))) attributes.set(plainKey(key), value)
    rest = tail
  }
  return ''
}

function takeValue(text: string, closing: string): [value: string, rest: string] {
  if (/^["']/.test(text)) return takeName(text)
  const end = text.startsWith('[')
    ? text.lastIndexOf(']') + 1
    : text.search(closing === '>' ? / [\w-]+=| ?\/?>/ : /, | [\w-]+=|[\])](?: |:|$)| \[/)
  return end <= 0 && !/^[ >\]]/.test(text) ? [text, ''] : [text.slice(0, end), text.slice(end)]
}

/** From `['a', 'b' (selected)]`, `['a','b'*]` or `a|b`. */
function optionsIn(list: string, depth: number): Described[] {
  const entries = list.startsWith('[') ? list.slice(1, -1).split(/,(?= ?["'])/) : list.split('|')
  return entries.filter(Boolean).map((entry) => {
    const [name, rest] = /^ ?["']/.test(entry) ? takeName(entry.trim()) : [entry, '']
    return { kind: 'option', name, depth, attributes: new Map(/selected|\*/.test(rest) ? [['selected', 'true']] : []) }
  })
}
