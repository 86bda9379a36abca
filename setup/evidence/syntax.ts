import { createRequire } from 'node:module'
import { isJson } from '../base/loose-json.ts'
import { readSource, type Source } from './sources.ts'

/** A node of an ESTree, with only what running it depends on. */
export interface Syntax {
  type: string
  [field: string]: unknown
}

const WITHOUT_EFFECT = new Set(
  `start end raw shorthand typeAnnotation typeArguments typeParameters returnType superTypeArguments implements
  accessibility readonly override definite exportKind importKind`.split(/\s+/),
)
const WRAPPER = /^(ParenthesizedExpression|TS(As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion)$/

const require = createRequire(import.meta.url)
const parsed = new WeakMap<Source, Syntax[]>()

/** A file's statements, the same whatever its comments, layout and types, and so the same once it is compiled. */
export function statementsOf(file: string): Syntax[] {
  const source = readSource(file)
  const statements = parsed.get(source) ?? parse(file, source.text)
  parsed.set(source, statements)
  return statements
}

function parse(file: string, text: string): Syntax[] {
  const { parseSync } = require('vite') as typeof import('vite')
  const source = file.endsWith('.json') ? `export default ${text}` : text
  return nodesIn(bare(parseSync(file.replace(/\.json$/, '.js'), source).program.body))
}

/** The node or nodes that a field holds. */
export function nodesIn(field: unknown): Syntax[] {
  if (Array.isArray(field)) return field.filter(isNode)
  return isNode(field) ? [field] : []
}

function isNode(value: unknown): value is Syntax {
  return isJson(value) && typeof value.type === 'string'
}

/** What an identifier, a key or a literal spells. */
export function nameOf(field: unknown): string | undefined {
  const [node] = nodesIn(field)
  const name = node?.name ?? node?.value
  return typeof name === 'string' ? name : undefined
}

/** A node and all within it, but for the keys and members that only look like variables. */
export function descendantsOf(node: Syntax): Syntax[] {
  const found: Syntax[] = []
  const visit = (own: Syntax): void => {
    found.push(own)
    for (const field in own) {
      if (typeof own[field] !== 'object') continue
      if (own.computed || (field !== 'key' && field !== 'property')) nodesIn(own[field]).forEach(visit)
    }
  }
  visit(node)
  return found
}

function bare(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter(runs).map(bare)
  if (typeof value === 'bigint' || value instanceof RegExp) return String(value)
  if (!isJson(value)) return value
  const type = String(value.type)
  if (WRAPPER.test(type)) return bare(value.expression)
  if (type === 'TemplateElement') return { type, text: value.value }
  if (type === 'ImportExpression') return { type }
  const fields = Object.entries(value).filter(([field, held]) => {
    const isOptionalMark = field === 'optional' && !type.endsWith('Expression')
    const isEmpty = held === null || held === false || (Array.isArray(held) && held.length === 0)
    return !WITHOUT_EFFECT.has(field) && !isOptionalMark && !isEmpty
  })
  return Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1)).map(([field, held]) => [field, bare(held)]))
}

function runs(node: unknown): boolean {
  if (!isJson(node)) return true
  const type = String(node.type)
  const isType =
    (type.startsWith('TS') && !WRAPPER.test(type)) || node.importKind === 'type' || node.exportKind === 'type'
  return !isType && !node.declare && type !== 'EmptyStatement'
}
