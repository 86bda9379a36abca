import type { PageNode, Snapshot } from '../../../fixtures/playbook/view.ts'
import { parseAgentBrowserSnapshot } from './agent-browser-snapshot.ts'
import { type Described, nodeOf } from './described.ts'
import { parseDevtoolsSnapshot } from './devtools-snapshot.ts'
import { parseLine } from './list-line.ts'
import type { Address } from './reader.ts'

const LABEL_REACH = 5

/** An indented or numbered list, with one element on each line. Lines between them are the page's text. */
export function readList(text: string, address: Address): Snapshot | undefined {
  if (address !== 'css' && address !== 'index') {
    // These two spellings let a value run over several lines, so they have parsers of their own.
    if (/^uid=\S+ RootWebArea/m.test(text)) return parseDevtoolsSnapshot(text)
    if (/^ *- (?:StaticText "|[\w-]+ .*, ref=\w+[\],])/m.test(text)) return { nodes: parseAgentBrowserSnapshot(text) }
  }
  const nodes: PageNode[] = []
  const described: Described[] = []
  for (const line of text.split(/\r?\n/)) {
    const body = line.trim()
    if (!body) continue
    const depth = line.length - line.trimStart().length
    const parsed = parseLine(body, depth)
    for (const element of parsed ?? []) {
      element.name ||= labelOf(element, described)
      described.push(element)
    }
    nodes.push(...(parsed?.map((entry) => nodeOf(entry, address)) ?? [{ role: 'text', name: body, depth }]))
  }
  if (described.length === 0) return undefined
  nameFromText(nodes)
  return { url: nodes.find(({ role }) => role === 'document')?.url, nodes }
}

/** A list of tags gives a label a line of its own, before the field that it is for or that it holds. */
function labelOf({ kind, attributes }: Described, before: Described[]): string {
  if (!/^(input|select|textarea)$/.test(kind)) return ''
  const label = before.slice(-LABEL_REACH).findLast((own) => {
    const id = own.attributes.get('for')
    return own.kind === 'label' && (id === undefined ? own === before.at(-1) : id === attributes.get('id'))
  })
  return label?.name ?? ''
}

/** Some lists put a link's or a button's text, or its image, on the line below it. */
function nameFromText(nodes: PageNode[]): void {
  for (const [index, node] of nodes.entries()) {
    const next = nodes[index + 1]
    if (node.name || !next || (next.depth <= node.depth && next.role !== 'img')) continue
    if (['link', 'button', 'option', 'heading', 'tab', 'menuitem'].includes(node.role)) node.name = next.name
  }
}
