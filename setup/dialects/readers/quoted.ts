const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' }

/**
 * Splits a leading double-quoted string from what follows it, and undoes its escapes. A loop, since a pattern's
 * backtracking would overflow the stack on a line of some megabytes.
 */
export function takeQuoted(text: string): [value: string, rest: string] {
  if (!text.startsWith('"')) return ['', text]
  let end = 1
  while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1
  return [unescaped(text.slice(1, end)), text.slice(end + 1)]
}

export function unescaped(text: string): string {
  return text.replaceAll(/\\(x[\da-f]{2}|u[\da-f]{4}|.)/gi, (_, escape: string) =>
    escape.length > 1 ? String.fromCharCode(Number.parseInt(escape.slice(1), 16)) : (CONTROLS[escape] ?? escape),
  )
}
