import type { PageNode, Snapshot } from '../../../fixtures/playbook/view.ts'
import type { Address } from './reader.ts'
import { linkSelector } from './selectors.ts'

const TARGET = String.raw`\(<?([^\s()>]{0,2000})(?:[\s>][^()]{0,2000})?\)`
const IMAGE = String.raw`!\[((?:\\.|[^[\]\\]){0,500})\]${TARGET}`
const LINK = new RegExp(
  String.raw`${IMAGE}|(?<!\\)\[((?:\\.|!\[[^[\]]{0,500}\]\([^()]{0,2000}\)|[^[\]\\]){0,500})\]${TARGET}`,
  'g',
)
const RULE = /^[-=*_|: ]+$|^```/

/** Headings, tables, links and images. Markdown has no way to show a control. */
export function readMarkdown(text: string, address: Address): Snapshot | undefined {
  const nodes = text.split('\n').flatMap((line) => nodesOfLine(line.trim()))
  if (nodes.every(({ role }) => role === 'text')) return undefined
  if (address === 'css') for (const node of nodes) if (node.url) node.ref = linkSelector(node.url)
  return { nodes }
}

function nodesOfLine(line: string): PageNode[] {
  if (RULE.test(line)) return []
  const body = line.replace(/^(?:> ?|[-*+] +|\d+\.(?: +|$)){1,9}/, '')
  const hashes = /^#{1,6} +/.exec(body)?.[0]
  if (hashes) return within('heading', body.slice(hashes.length), 0)
  if (!body.startsWith('|')) return inline(body, 0)
  const cells = body.replaceAll(/^\||\|$/g, '').split(/(?<!\\)\|/)
  return [{ role: 'row', name: '', depth: 0 }, ...cells.flatMap((cell) => within('cell', cell, 1))]
}

function within(role: string, text: string, depth: number): PageNode[] {
  const parts = inline(text, depth + 1)
  return [{ role, name: parts.map(({ name }) => name).join(' '), depth }, ...parts]
}

function inline(text: string, depth: number): PageNode[] {
  const nodes: PageNode[] = []
  let done = 0
  const addText = (end?: number): void => {
    const name = plain(text.slice(done, end))
    if (name) nodes.push({ role: 'text', name, depth })
  }
  for (const { 0: whole, 1: alt, 3: label = '', 4: url, index } of text.matchAll(LINK)) {
    addText(index)
    done = index + whole.length
    if (alt !== undefined) nodes.push({ role: 'img', name: plain(alt), depth })
    else nodes.push(...within('link', label, depth).map((node, at) => (at === 0 ? { ...node, url } : node)))
  }
  addText()
  return nodes
}

function plain(text: string): string {
  return text.replaceAll(/\\([^\w\s]|_)|\*\*|`|(?<!\S)\*(?=\w)|(?<=\w)\*(?!\S)/g, '$1').trim()
}
