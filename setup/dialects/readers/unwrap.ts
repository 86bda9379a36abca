import { parseJson } from '../../base/loose-json.ts'

/** A server's own words come first and are short, so a page is looked for only near the start. */
const PREAMBLE = 2000
const URL_LINE = /^[-*# ]*(?:page |current )?url\**:\** *(\w+:\S+)/im

export interface Layer {
  text: string
  /** The page's address, if this layer or one around it gives that. */
  url?: string
}

/** An answer and what each code fence, JSON string or JSON envelope in it holds, the innermost first. */
export function layersOf({ text, url: given }: Layer): Layer[] {
  const url = given ?? URL_LINE.exec(text.slice(0, PREAMBLE))?.[1]
  const inner = fenced(text) ?? enveloped(text)
  return [...(inner ? layersOf({ text: inner.text, url: inner.url ?? url }) : []), { text, url }]
}

/** The longest JSON value that starts a line or follows a colon, and ends a line, if it is the bulk of the text. */
export function jsonIn(text: string): unknown {
  const starts = Array.from(text.slice(0, PREAMBLE).matchAll(/(?<=^|: )[[{"]/gm), ({ index }) => index).slice(0, 6)
  for (const start of starts) {
    const end = endOfJson(text, start)
    const isAlone = /^ *(?:\r?\n|$)/.test(text.slice(end, end + 9))
    const value = isAlone && end - start >= text.length / 2 ? parseJson(text.slice(start, end)) : undefined
    if (value !== undefined) return value
  }
  return undefined
}

/** Where the string, list or object that starts here ends. */
function endOfJson(text: string, start: number): number {
  let depth = 0
  let inString = false
  for (let at = start; at < text.length; at++) {
    const character = text[at]
    if (character === '"') inString = !inString
    else if (inString) at += character === '\\' ? 1 : 0
    else if (character === '{' || character === '[') depth++
    else if (character === '}' || character === ']') depth--
    if (depth === 0 && !inString) return at + 1
  }
  return text.length
}

function fenced(text: string): Layer | undefined {
  const opening = /^```(\w*)\n/m.exec(text.slice(0, PREAMBLE))
  if (!opening) return undefined
  const start = opening.index + opening[0].length
  const end = text.indexOf('\n```', start - 1)
  const body = text.slice(start, end < 0 ? undefined : end)
  // A page in Markdown may have a block of code of its own.
  return opening[1] === 'yaml' || body.length >= text.length / 2 ? { text: body } : undefined
}

function enveloped(text: string): Layer | undefined {
  const value = jsonIn(text)
  if (typeof value === 'string') return { text: value }
  const fields = fieldsOf(value, 4)
  const longest = fields.reduce((best, [, field]) => (field.length > best.length ? field : best), '')
  if (!/[\n<{]/.test(longest)) return undefined
  return { text: longest, url: fields.find(([key]) => /^(?:page_?|current_?)?url$/i.test(key))?.[1] }
}

function fieldsOf(value: unknown, levels: number): [key: string, text: string][] {
  if (levels === 0 || typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, field]): [string, string][] =>
    typeof field === 'string' ? [[key, field]] : fieldsOf(field, levels - 1),
  )
}
