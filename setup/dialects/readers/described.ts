import { type PageNode, STATES } from '../../../fixtures/playbook/view.ts'
import type { Address } from './reader.ts'
import { HOLDS_A_VALUE, roleOfWord } from './roles.ts'
import { attributeSelector } from './selectors.ts'

/** An element as a line of a list or an object in JSON tells of it. */
export interface Described {
  /** Its role or its tag. */
  kind: string
  name: string
  depth: number
  /** By key in lower case, with no `-` or `_`. One that stands alone is `true`. */
  attributes: Map<string, string>
}

const NAME_KEYS = ['arialabel', 'label', 'alt', 'placeholder', 'title']
const HANDLE_KEYS = ['ref', 'uid', 'index', 'idx', 'highlightindex', 'backendnodeid', 'backenddomnodeid', 'nodeid']
const ADDRESS_KEYS: Record<Address, string[]> = {
  ref: [...HANDLE_KEYS, 'elementref', 'elementid', 'handle', 'bid', 'id'],
  index: [...HANDLE_KEYS, 'elementindex', 'elementid', 'bid', 'id'],
  css: ['selector', 'css', 'cssselector', 'csspath'],
  xpath: ['xpath'],
  text: [],
}

export function plainKey(key: string): string {
  return key.toLowerCase().replaceAll(/[-_]/g, '')
}

export function nodeOf({ kind, name, depth, attributes }: Described, address: Address): PageNode {
  const first = (keys: string[]): string | undefined => keys.map((key) => attributes.get(key)).find(Boolean)
  const type = first(['inputtype', 'type'])
  const role = roleOfWord(attributes.get('role') ?? '') ?? roleOfWord(kind, type) ?? 'generic'
  const value = attributes.get('value')
  // Radio buttons share one `name`, which labels none of them.
  const isField = HOLDS_A_VALUE.has(role) || role === 'checkbox' || type === 'file'
  const fallback = first(NAME_KEYS) ?? (isField ? attributes.get('name') : role === 'button' ? value : undefined)
  const node: PageNode = { role, name: (name || (fallback ?? '')).replaceAll(/\s+/g, ' ').trim(), depth }
  const handles = ADDRESS_KEYS[address].flatMap((key) => attributes.get(key) || [])
  const ref = address === 'index' ? handles.find((handle) => /^\d+$/.test(handle)) : handles[0]
  node.ref = ref ?? (address === 'css' ? selectorOf(role, attributes) : undefined)
  if (type === 'file') node.control = 'file'
  if (/^(date|time|datetime-local)$/.test(type ?? '')) node.control = 'date'
  if (kind.toLowerCase() === 'select') node.control = 'select'
  const url = first(['url', 'href'])
  if (url) node.url = url
  if (value !== undefined && (HOLDS_A_VALUE.has(role) || role === 'option')) node.value = value
  for (const state of STATES)
    if (['true', state].includes(first([state, `aria${state}`, `is${state}`]) ?? '')) node[state] = true
  return node
}

function selectorOf(role: string, attributes: Map<string, string>): string | undefined {
  const own = (key: string): string => attributeSelector(key, attributes.get(key) ?? '')
  if (/^\D/.test(attributes.get('id') ?? '')) return own('id')
  if (role === 'link') return attributes.has('href') ? `a${own('href')}` : undefined
  if (!attributes.has('name')) return undefined
  return (role === 'radio' || role === 'checkbox') && attributes.has('value') ? own('name') + own('value') : own('name')
}
