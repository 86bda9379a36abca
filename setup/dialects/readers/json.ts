import type { PageNode, Snapshot } from '../../../fixtures/playbook/view.ts'
import { isJson, type Json, numberOf, objectOf, objectsOf, stringOf } from '../../base/loose-json.ts'
import { nodeOf, plainKey } from './described.ts'
import { mergeViews } from './merge.ts'
import { readPlainText } from './plain-text.ts'
import type { Address } from './reader.ts'
import { roleOfWord } from './roles.ts'
import { jsonIn } from './unwrap.ts'

const TAG_KEYS = ['tag', 'tagname', 'nodename']
const TEXT_KEYS = ['text', 'innertext', 'textcontent', 'visibletext', 'content', 'nodevalue', 'pagetext', 'bodytext']
const BAGS = ['attributes', 'attrs', 'properties', 'props', 'state', 'states']
/** Deeper than a browser would nest a page. */
const DEEPEST = 1000

/** A tree or a flat list of elements, anywhere in a JSON value. */
export function readJson(text: string, address: Address): Snapshot | undefined {
  const root = jsonIn(text)
  const nodes: PageNode[] = []
  const lines: PageNode[] = []
  const visit = (value: unknown, depth: number, listedAs: string, level: number): void => {
    if (level > DEEPEST) return
    if (Array.isArray(value)) {
      for (const item of value) visit(item, depth, listedAs, level + 1)
    } else if (typeof value === 'string') {
      if (listedAs === 'options') nodes.push({ role: 'option', name: value, depth })
      else if (listedAs === 'children' && value.trim()) nodes.push({ role: 'text', name: value.trim(), depth })
      else if (TEXT_KEYS.includes(listedAs)) for (const line of readPlainText(value)?.nodes ?? []) lines.push(line)
    } else if (isJson(value)) {
      // A flat list may say how deep each element lies.
      const node = elementOf(value, depth + Math.max(0, numberOf(value.depth)), listedAs, address)
      if (node) nodes.push(node)
      for (const [key, field] of Object.entries(value)) {
        if (node && (typeof field !== 'object' || BAGS.includes(key) || key === 'role' || key === 'name')) continue
        visit(field, node ? node.depth + 1 : depth, plainKey(key), level + 1)
      }
    }
  }
  visit(root, 0, '', 0)
  if (nodes.length === 0) return undefined
  const page = { url: stringOf(objectOf(root).url) || undefined, nodes }
  // The page's text may stand beside its list of elements.
  return lines.length > 0 ? mergeViews({ nodes: lines }, page) : page
}

function elementOf(object: Json, depth: number, listedAs: string, address: Address): PageNode | undefined {
  const attributes = attributesOf(object)
  const first = (keys: string[]): string | undefined => keys.map((key) => attributes.get(key)).find(Boolean)
  const tag = first(TAG_KEYS)
  const type = first(['type', 'kind']) ?? ''
  // A list named `links` or `inputs` says what its members are.
  const listed =
    listedAs.endsWith('s') && roleOfWord(listedAs.replace(/(?:(?<=x)e)?s$/, '').replace('field', 'input'), type)
  const implied = attributes.has('href') ? 'a' : attributes.has('selector') ? 'generic' : undefined
  const kind = tag ?? first(['role']) ?? (listed || roleOfWord(type)) ?? implied
  if (!kind || attributes.get('ignored') === 'true' || attributes.get('visible') === 'false') return undefined
  // Beside a tag, `name` is the HTML attribute.
  const isMarkup = (tag ?? listed) && !attributes.has('role')
  const name = first(['accessiblename', ...(isMarkup ? [] : ['name']), 'label', 'arialabel', ...TEXT_KEYS]) ?? ''
  if (!isMarkup && attributes.get('name') === name) attributes.delete('name')
  return nodeOf({ kind, name, depth, attributes }, address)
}

function attributesOf(object: Json): Map<string, string> {
  const entries = BAGS.flatMap((key): [string, unknown][] => {
    const bag = object[key]
    if (!Array.isArray(bag)) return Object.entries(objectOf(bag))
    const flags = bag.filter((flag) => typeof flag === 'string').map((flag): [string, unknown] => [flag, true])
    return [...flags, ...objectsOf(bag).map(({ name, value }): [string, unknown] => [stringOf(name), value])]
  })
  const attributes = new Map<string, string>()
  for (const [key, field] of [...entries, ...Object.entries(object)]) {
    // The DevTools protocol wraps each value in an object that gives its type.
    const value = isJson(field) ? field.value : field
    if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean')
      attributes.set(plainKey(key), String(value))
  }
  return attributes
}
