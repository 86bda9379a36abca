import type { PageNode, Snapshot } from '../../../fixtures/playbook/view.ts'
import { parseAgentBrowserSnapshot } from './agent-browser-snapshot.ts'
import { nodeOf } from './described.ts'
import { parseDevtoolsSnapshot } from './devtools-snapshot.ts'
import { parseLine } from './list-line.ts'
import type { Address } from './reader.ts'

/** An indented or numbered list, with one element on each line. Lines between them are the page's text. */
export function readList(text: string, address: Address): Snapshot | undefined {
  if (address !== 'css' && address !== 'index') {
    // These two spellings let a value run over several lines, so they have parsers of their own.
    if (/^uid=\S+ RootWebArea/m.test(text)) return parseDevtoolsSnapshot(text)
    if (/^ *- (?:StaticText "|[\w-]+ .*, ref=\w+[\],])/m.test(text)) return { nodes: parseAgentBrowserSnapshot(text) }
  }
  const nodes: PageNode[] = []
  let elements = 0
  for (const line of text.split(/\r?\n/)) {
    const body = line.trim()
    if (!body) continue
    const depth = line.length - line.trimStart().length
    const parsed = parseLine(body, depth)
    if (parsed) elements++
    nodes.push(...(parsed?.map((entry) => nodeOf(entry, address)) ?? [{ role: 'text', name: body, depth }]))
  }
  if (elements === 0) return undefined
  nameFromText(nodes)
  return { url: nodes.find(({ role }) => role === 'document')?.url, nodes }
}

/** Some lists put a link's or a button's text on the line below it. */
function nameFromText(nodes: PageNode[]): void {
  for (const [index, node] of nodes.entries()) {
    const next = nodes[index + 1]
    if (node.name || !next || next.depth <= node.depth) continue
    if (['link', 'button', 'option', 'heading', 'tab', 'menuitem'].includes(node.role)) node.name = next.name
  }
}
