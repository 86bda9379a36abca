import { type PageNode, type Snapshot, STATES } from '../../../fixtures/playbook/view.ts'
import { neutralRole } from './roles.ts'

const FLAGS =
  'atomic|checked|disableable|disabled|expandable|expanded|focusable|focused|modal|multiline|multiselectable|pressed|readonly|required|selectable|selected|busy'
// Nothing is escaped in this format: a name or a value may hold quotes and line breaks, so it ends at the first quote
// that an attribute follows.
const CLOSING_QUOTE = new RegExp(String.raw`"(?=$| [a-z]+="| (?:${FLAGS})(?: |$)| \[selected in)`)

/** Parses the accessibility snapshot of Chrome DevTools MCP, or returns nothing if the text holds none. */
export function parseDevtoolsSnapshot(text: string): Snapshot | undefined {
  const start = text.search(/^uid=/m)
  if (start < 0) return undefined
  const lines = text.slice(start).split(/\n(?= *uid=)/)
  // Other sections of the answer may follow the last node.
  const [last = ''] = lines.pop()?.split('\n## ') ?? []
  const nodes = [...lines, last.trimEnd()].flatMap(parseNode)
  return { url: nodes[0]?.url, nodes }
}

function parseNode(line: string): PageNode[] {
  const [head, indent = '', ref, role = 'text'] = /^( *)uid=(\S+)(?: ([\w-]+))?/.exec(line) ?? []
  if (!head) return []
  const body = line.slice(head.length)
  const [name, rest] = body.startsWith(' "') ? takeUnescaped(body.slice(2)) : ['', body]
  const node: PageNode = { role: neutralRole(role), name: name.trim(), depth: indent.length / 2, ref }
  // Plain text has no attributes, so all of it is the name, whatever it looks like.
  if (node.role === 'text') return [{ ...node, name: body.slice(2, body.lastIndexOf('"')).trim() }]
  const attributes = attributesIn(rest)
  for (const key of ['url', 'value'] as const) if (attributes.has(key)) node[key] = attributes.get(key)
  for (const state of STATES) if (attributes.get(state) === 'true') node[state] = true
  return [node]
}

function attributesIn(text: string): Map<string, string> {
  const attributes = new Map<string, string>()
  for (let rest = text; ;) {
    const [head, key, hasValue] = /^ ([a-z]+)(=")?/.exec(rest) ?? []
    if (!head || !key) return attributes
    const [value, tail] = hasValue ? takeUnescaped(rest.slice(head.length)) : ['true', rest.slice(head.length)]
    attributes.set(key, value)
    rest = tail
  }
}

function takeUnescaped(text: string): [value: string, rest: string] {
  const end = text.search(CLOSING_QUOTE)
  return end < 0 ? [text, ''] : [text.slice(0, end), text.slice(end + 1)]
}
