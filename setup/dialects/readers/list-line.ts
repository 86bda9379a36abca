import { type Described, plainKey } from './described.ts'
import { unescaped } from './quoted.ts'
import { HOLDS_A_VALUE, roleOfWord } from './roles.ts'

const BULLET = /^(?:[-*+•] |[│├└─|` ]+ |\*(?=\[)|\|\w+\|)/
/** `uid=1_2`, `[12]`, `[ref=e1]`, `@e1`, `12`, `12.`, `#12` or `e12:`. */
const HANDLE =
  /^(?:(?:uid|ref|id|index)=([\w.-]+) |\[(?:\w+[=:] ?)?(@?[\w-]{0,12}\d\w{0,9})\][*:]? *|(@\w+):? |#?([a-z]{0,3}\d+)(?:\[:\]|[.:)]? ))/
/** Some lists give their plain text an empty number. */
const NO_HANDLE = '[]'
/** `[type="text"] <input` */
const ATTRIBUTES_FIRST = /^\[([^\]]*)\] (<[a-z][\w-]*)/
/** `[checkbox name="a"] <input` */
const TYPE_FIRST = /^\[([a-z-]+)(?=[ \]].*<input>)/
/** `<a`, `[a` or `link`, after any one-letter mark such as `[i]` or `[i:disabled]`. */
const KIND = /^(?:\[[^ap](?::(\w+))?\] (?=\w))?([<[]?)(#?[a-z][\w-]*)/i
/** `@e1`, `[12]` or `[ref_7]` after the name. */
const LATE_HANDLE = /(?<=^| )(?:(@[a-z]*\d+)\b|\[([a-z_]{0,4}\d+)\])/
const KEY = /^[ ,[\]()<>/|]*([a-z][\w-]*)?(=|: (?=["'\w]))?/i

/** The element on a line, followed by any options that the line lists. Nothing if the line is plain text. */
export function parseLine(line: string, depth: number): Described[] | undefined {
  const bare = line.replace(BULLET, '')
  const [head = '', ...handles] = HANDLE.exec(bare) ?? []
  const handle = handles.find(Boolean)
  if (bare.startsWith(NO_HANDLE)) return [{ kind: 'text', name: bare.slice(2).trim(), depth, attributes: new Map() }]
  const body = bare.slice(head.length).replace(TYPE_FIRST, '[type="$1"').replace(ATTRIBUTES_FIRST, '$2 $1')
  const attributes = new Map(handle ? [['ref', handle]] : [])
  const parts = handle && /^["']/.test(body) ? nameFirst(body) : kindFirst(body, head, depth, attributes)
  // Text may start with a number of its own, but hardly with one in brackets.
  if (!parts) return /^[[@]/.test(head) ? [{ kind: 'text', name: body, depth, attributes }] : undefined
  const { kind, name, rest } = parts
  const [late = '', ...lateHandles] = (!handle && LATE_HANDLE.exec(rest)) || []
  if (late) attributes.set('ref', lateHandles.find(Boolean) ?? '')
  const text = takeAttributes(rest.replace(late, ''), attributes, ':').trim()
  // Any page may have a line such as "Search" or "Status: open".
  const isBare = !name && attributes.size === 0 && line === bare
  if (isBare && (depth === 0 || kind !== kind.toLowerCase())) return undefined

  const element = { kind, name: name || text, depth, attributes }
  const options = optionsIn(attributes.get('options') ?? '', depth + 1)
  if (!name || !text) return [element, ...options]
  if (!HOLDS_A_VALUE.has(roleOfWord(kind) ?? ''))
    return [element, { kind: 'text', name: text, depth: depth + 1, attributes: new Map() }]
  attributes.set('value', text)
  return [element, ...options]
}

interface Parts {
  kind: string
  name: string
  /** The attributes that follow the name. */
  rest: string
}

/** `"Some text"` or `"Go on" (link)`. */
function nameFirst(body: string): Parts {
  const [name, rest] = takeName(body, true)
  const word = /^ *[[(<]?(\w+)/.exec(rest)?.[1] ?? ''
  return { kind: roleOfWord(word) ? word : 'text', name, rest }
}

/** `link "Go on"`, `link Go on`, `[a] "Go on"` or `<a>Go on</a>`. */
function kindFirst(body: string, head: string, depth: number, attributes: Map<string, string>): Parts | undefined {
  const [start, state, bracket, kind = ''] = KIND.exec(body) ?? []
  if (!start) return undefined
  const role = roleOfWord(kind)
  let rest = body.slice(start.length)
  if (bracket) {
    // Markup with no handle is HTML, and a word in brackets with none is prose or a link in Markdown.
    if (!head && (bracket === '<' || !role || rest.startsWith(']('))) return undefined
    rest = takeAttributes(rest, attributes, bracket === '<' ? '>' : ']')
  } else if (!(role ?? isMarked(head, kind + rest, depth))) return undefined
  if (state) attributes.set(state, 'true')
  if (bracket === '<') {
    const inner = rest.replace(/(?:<\/[\w-]+>|\/>)$/, '')
    // A list may stand in for a missing name with the tag, as `[input]`, or with an attribute, as `[placeholder: Town]`.
    const name = [`[${kind}]`, `[${role}]`].includes(inner)
      ? ''
      : inner.replace(/^\[(?:placeholder|value): (.*)\]$/, '$1')
    return { kind, name, rest: '' }
  }
  if (/^:? *["']/.test(rest)) {
    const [name, tail] = takeName(rest.replace(/^:? */, ''), role === 'text')
    return { kind, name, rest: tail }
  }
  if (/^(?:$|:| +[[(@]| [\w-]+=)/.test(rest)) return { kind, name: '', rest }
  const isListed = /^[[@]/.test(head) && role && (bracket || (kind === kind.toLowerCase() && kind.length > 1))
  return isListed && rest.startsWith(' ') ? { kind, name: rest, rest: '' } : undefined
}

/** Whether a line whose first word is no role that we know is an element all the same, and not text such as "32 results". */
function isMarked(handle: string, body: string, depth: number): boolean {
  if (!/^#?\d/.test(handle)) return handle !== '' && /^[\w-]+(?:$| ["'[])/.test(body)
  return depth > 0 && /^[A-Z]\w*$|^\w+ ["']/.test(body)
}

/** Few formats escape a quote, so a name ends at the first one that the line's end or an attribute follows. */
function takeName(text: string, isAll = false): [name: string, rest: string] {
  const quote = text.charAt(0)
  const closing = new RegExp(
    `(?<!(?<!\\\\)\\\\)${quote}(?=$|[*,:\\])>]| {0,3}(?:[[(/@<→]|->)| [\\w-]+=| [a-z]+(?: [a-z]+){0,3}(?:$| [\\w-]+=)|(?: [a-z-]+){1,4}>)`,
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
