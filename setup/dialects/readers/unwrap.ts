import { isJson, parseJson } from '../../base/loose-json.ts'

/** A server's own words come first and are short, so a page is looked for only near the start. */
const PREAMBLE = 2000
const URL_LINE = /^[-*# ]*(?:page |current )?url\**:\** *(\w+:\S+)/im

/** The page within an answer, taken out of any code fence, JSON string or JSON envelope, and its address if given. */
export function unwrap(answer: string): { text: string; url?: string } {
  const url = URL_LINE.exec(answer.slice(0, PREAMBLE))?.[1]
  const inner = fenced(answer) ?? enveloped(answer)
  if (!inner) return { text: answer, url }
  const page = unwrap(inner.text)
  return { text: page.text, url: page.url ?? inner.url ?? url }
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

function fenced(text: string): { text: string; url?: string } | undefined {
  const opening = /^```(\w*)\n/m.exec(text.slice(0, PREAMBLE))
  if (!opening) return undefined
  const start = opening.index + opening[0].length
  const end = text.indexOf('\n```', start - 1)
  const body = text.slice(start, end < 0 ? undefined : end)
  // A page in Markdown may have a block of code of its own.
  return opening[1] === 'yaml' || body.length >= text.length / 2 ? { text: body } : undefined
}

function enveloped(text: string): { text: string; url?: string } | undefined {
  const value = jsonIn(text)
  if (typeof value === 'string') return { text: value }
  const fields = fieldsOf(value, 4)
  const longest = fields.reduce((best, [, field]) => (field.length > best.length ? field : best), '')
  // A list of elements may have a long text among them, and is no envelope.
  if (!/[\n<{]/.test(longest) || hasElements(value, 4)) return undefined
  return { text: longest, url: fields.find(([key]) => /^(?:page_?|current_?)?url$/i.test(key))?.[1] }
}

function fieldsOf(value: unknown, levels: number): [key: string, text: string][] {
  if (levels === 0 || typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, field]): [string, string][] =>
    typeof field === 'string' ? [[key, field]] : fieldsOf(field, levels - 1),
  )
}

function hasElements(value: unknown, levels: number): boolean {
  if (levels === 0 || typeof value !== 'object' || value === null) return false
  if (isJson(value) && ['role', 'tag', 'tagName', 'selector', 'children'].some((key) => key in value)) return levels < 4
  return Object.values(value).some((field) => hasElements(field, levels - 1))
}
