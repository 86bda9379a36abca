// The reference pages say what an editor shows on hover, so each field is described in one place.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseSync } from 'vite'
import { descendantsOf, nameOf, nodesIn, type Syntax } from '../../setup/evidence/syntax.ts'

/** A file, from the project's root, and a name that it declares at its top level. */
export type Declaration = [file: string, name: string]

export interface Member {
  /** With its parameters, if it is a method. */
  name: string
  doc: string
}

const LISTS: Record<string, string> = {
  TSInterfaceBody: 'body',
  ClassBody: 'body',
  ObjectExpression: 'properties',
  ArrayExpression: 'elements',
}

export function docOf(declaration: Declaration): string {
  const { statement, commentOn } = read(declaration)
  return commentOn(statement) ?? undocumented(declaration.join(': '))
}

/** The public members of the first interface, class, object or list in a declaration. A spread is left out. */
export function membersOf(declaration: Declaration): Member[] {
  const { statement, commentOn } = read(declaration)
  return firstListIn(statement)
    .filter(({ type, kind, key }) => type !== 'SpreadElement' && kind !== 'constructor' && !isPrivate(key))
    .map((member) => {
      const name = signatureOf(member)
      return { name, doc: commentOn(member) ?? describedAs(member) ?? undocumented([...declaration, name].join(': ')) }
    })
}

function read([file, name]: Declaration): { statement: Syntax; commentOn: (node: Syntax) => string | undefined } {
  const text = readFileSync(join(import.meta.dirname, '../..', file), 'utf8')
  const { program, comments } = parseSync(file, text)
  const statement = nodesIn(program.body).find((node) => declaredBy(node) === name)
  if (!statement) throw new Error(`${file} does not declare ${name}, which a reference page lists`)
  const commentOn = (node: Syntax): string | undefined => {
    const start = Number(node.start)
    const last = comments.findLast(({ type, end }) => type === 'Block' && end <= start)
    const isAttached = last && /^\s*(\/\/.*\s*)*$/.test(text.slice(last.end, start))
    return isAttached ? last.value.replaceAll(/(^|\s*\n)\s*\* ?/g, ' ').trim() : undefined
  }
  return { statement, commentOn }
}

function declaredBy(statement: Syntax): string | undefined {
  if (statement.type === 'ExportDefaultDeclaration') return 'default'
  const [inner = statement] = nodesIn(statement.declaration)
  return nameOf((nodesIn(inner.declarations)[0] ?? inner).id)
}

function firstListIn(node: Syntax): Syntax[] {
  const [list] = descendantsOf(node)
    .filter(({ type }) => type in LISTS)
    .sort((a, b) => Number(a.start) - Number(b.start))
  return list ? nodesIn(list[LISTS[list.type] ?? '']) : []
}

function isPrivate(key: unknown): boolean {
  return nodesIn(key)[0]?.type === 'PrivateIdentifier'
}

/** An item of a list is a text, or else a schema that is known by its first key. */
function signatureOf(member: Syntax): string {
  const name = nameOf(member.key) ?? nameOf(member) ?? nameOf(firstListIn(member)[0]?.key) ?? ''
  if (member.kind !== 'method') return name
  const parameters = nodesIn(member.params ?? nodesIn(member.value)[0]?.params)
  // A destructured parameter has no name, so its type stands in.
  const named = parameters.map((one) => {
    const type = descendantsOf(one).find(({ typeName }) => typeName)
    return nameOf(one.left ?? one) ?? nameOf(type?.typeName)?.toLowerCase()
  })
  return `${name}(${named.join(', ')})`
}

/** What a zod schema ends with in `.describe()`. */
function describedAs({ value }: Syntax): string | undefined {
  const [call] = nodesIn(value)
  return nameOf(nodesIn(call?.callee)[0]?.property) === 'describe' ? `${nameOf(call?.arguments)}.` : undefined
}

function undocumented(what: string): never {
  throw new Error(`${what} needs a doc comment, since a reference page lists it`)
}
