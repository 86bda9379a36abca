import { type PageNode, STATES } from '../../../fixtures/playbook/view.ts'
import { takeQuoted } from './quoted.ts'
import { HOLDS_A_VALUE } from './roles.ts'

/**
 * Parses Playwright's ARIA snapshot. It is YAML with one node on each line, and is read line by line because a full
 * YAML parser would add its own time to every scripted cell.
 */
export function parseAriaSnapshot(yaml: string): PageNode[] {
  const nodes: PageNode[] = []
  for (const line of yaml.split('\n')) {
    const [head, indent = '', quote, role] = /^( *)- ('?)([\w/-]+) ?/.exec(line) ?? []
    if (!head || !role) continue
    const depth = indent.length / 2
    const { name, attributes, text } = split(line.slice(head.length), quote === "'")

    if (role.startsWith('/')) {
      const owner = nodes.at(-1)
      if (owner && role === '/url') owner.url = text
    } else if (role === 'text') {
      nodes.push({ role, name: text ?? '', depth })
    } else {
      const node: PageNode = { role, name, depth, ref: /\[ref=(\w+)/.exec(attributes)?.[1] }
      for (const state of STATES) if (attributes.includes(`[${state}]`)) node[state] = true
      nodes.push(node)
      if (text !== undefined && HOLDS_A_VALUE.has(role)) node.value = text
      else if (text !== undefined) nodes.push({ role: 'text', name: text, depth: depth + 1 })
    }
  }
  return nodes
}

/** What follows the role: `"name" [attribute] [attribute]: text`, of which every part is optional. */
function split(rest: string, keyIsQuoted: boolean): { name: string; attributes: string; text?: string } {
  // A name between slashes is written with no quotes.
  const [name, tail] = rest.startsWith('/') ? takeSlashed(rest) : takeQuoted(rest)
  const colon = tail.indexOf(': ')
  const text = colon < 0 ? undefined : tail.slice(colon + 2)
  return {
    name: keyIsQuoted ? name.replaceAll("''", "'") : name,
    attributes: colon < 0 ? tail : tail.slice(0, colon),
    text: text?.startsWith('"') ? takeQuoted(text)[0] : text,
  }
}

function takeSlashed(rest: string): [name: string, tail: string] {
  const end = rest.search(/\/(?= \[|'?:|'?$)/) + 1
  return [rest.slice(0, end), rest.slice(end)]
}
