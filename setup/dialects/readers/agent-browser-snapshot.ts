import { type PageNode, STATES } from '../../../fixtures/playbook/view.ts'
import { neutralRole } from './roles.ts'
import { takeQuoted } from './quoted.ts'

/** Parses agent-browser's snapshot: `- role "name" [attribute, attribute]: value`. Only the name is escaped. */
export function parseAgentBrowserSnapshot(text: string): PageNode[] {
  const nodes: PageNode[] = []
  for (const line of text.split('\n')) {
    const [head, indent = '', role] = /^( *)- ([\w-]+) ?/.exec(line) ?? []
    const last = nodes.at(-1)
    if (head && role) nodes.push(parseNode(role, indent.length / 2, line.slice(head.length)))
    else if (last?.value !== undefined) last.value += `\n${line}`
  }
  for (const [index, node] of nodes.entries()) {
    // A date or time input has no reference, so its first segment stands for it.
    const segment = nodes[index + 2]
    if (node.role === 'textbox' && segment?.role === 'spinbutton' && segment.depth === node.depth + 2)
      node.ref ??= segment.ref
  }
  return nodes.filter(({ role }) => role !== 'ListMarker')
}

function parseNode(role: string, depth: number, rest: string): PageNode {
  const [name, tail] = takeQuoted(rest)
  const colon = tail.indexOf(': ')
  const key = colon < 0 ? tail : tail.slice(0, colon)
  const listEnd = key.search(/\](?: |$)/)
  const attributes = listEnd < 0 ? [] : key.slice(key.indexOf('[') + 1, listEnd).split(', ')
  const node: PageNode = { role: neutralRole(role), name: name.trim(), depth }
  for (const attribute of attributes) {
    if (attribute.startsWith('ref=')) node.ref = attribute.slice(4)
    if (attribute.startsWith('url=')) node.url = attribute.slice(4)
  }
  for (const state of STATES) if (attributes.includes(state) || attributes.includes(`${state}=true`)) node[state] = true
  if (colon >= 0) node.value = tail.slice(colon + 2)
  return node
}
