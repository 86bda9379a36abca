import { existsSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { ownModule } from '../process/own-files.ts'
import { sha256 } from '../base/hash.ts'
import { descendantsOf, nameOf, nodesIn, statementsOf, type Syntax } from './syntax.ts'

/** A piece of code, and the file in which its names are looked up. */
export interface Code {
  file: string
  node: Syntax
}

export interface Omissions {
  /** Keys of object literals. */
  keys?: string[]
  /** Functions that are not followed. */
  names?: string[]
}

/**
 * Hashes some code and each top-level declaration that it uses, through imports of files but not of packages. Paths,
 * comments, layout and types are no part of it.
 */
export function hashCode(roots: Code[], omitted: Omissions = {}): string {
  const texts = reachedFrom(roots, omitted).map(({ text }) => text)
  return sha256([...new Set(texts)].sort().join('\n'))
}

/** What a file exports under a name, or else all that it exports. */
export function exportsOf(file: string, wanted?: string, asked = new Set<string>()): Code[] {
  if (asked.has(`${file} ${wanted}`)) return []
  asked.add(`${file} ${wanted}`)
  const isWanted = (name: string | undefined): boolean => wanted === undefined || name === wanted
  return statementsOf(file).flatMap((statement): Code[] => {
    const { type, declaration, specifiers, source, exported } = statement
    if (type === 'ExportDefaultDeclaration')
      return isWanted('default') ? nodesIn(declaration).map((node) => ({ file, node })) : []
    if (type === 'ExportAllDeclaration')
      return exported && !isWanted(nameOf(exported)) ? [] : imported(file, source, exported ? undefined : wanted, asked)
    if (type !== 'ExportNamedDeclaration') return []
    const listed = nodesIn(specifiers).filter((specifier) => isWanted(nameOf(specifier.exported)))
    return [
      ...declaredBy(statement).flatMap(([name, node]) => (isWanted(name) ? { file, node } : [])),
      ...listed.flatMap(({ local }) =>
        source ? imported(file, source, nameOf(local), asked) : lookUp(file, nameOf(local)),
      ),
    ]
  })
}

/**
 * Hashes a function of an entry, as the file that exports the entry wrote it. Entries whose id is computed all count, as
 * any may be the one. If none is found, the function's own text stands in.
 */
export function hashHook<Entry extends { id: string }>(
  file: string | undefined,
  entry: Entry,
  hook: keyof Entry & string,
): string {
  const isThere = file !== undefined && isFile(file)
  const found = reachedFrom(isThere ? exportsOf(file) : [], {}).flatMap((code) =>
    descendantsOf(code.node).flatMap(({ type, properties }) => {
      const valueOf = (wanted: string): Syntax[] =>
        nodesIn(properties).flatMap(({ key, value }) => (nameOf(key) === wanted ? nodesIn(value) : []))
      const id = valueOf('id').find((node) => node.type === 'Literal')?.value
      return type === 'ObjectExpression' ? valueOf(hook).map((node) => ({ id, file: code.file, node })) : []
    }),
  )
  const named = found.filter(({ id }) => id === entry.id)
  const roots = named.length > 0 ? named : found.filter(({ id }) => id === undefined)
  return roots.length > 0 ? hashCode(roots) : sha256(String(entry[hook]))
}

function reachedFrom(roots: Code[], { keys = [], names = [] }: Omissions): (Code & Summary)[] {
  const queue = new Map(roots.map(({ node, file }) => [node, file]))
  const reached: (Code & Summary)[] = []
  for (const [whole, file] of queue) {
    const summary = summarise(whole, keys)
    reached.push({ file, ...summary })
    for (const name of summary.used.difference(new Set(names)))
      for (const code of lookUp(file, name)) queue.set(code.node, code.file)
  }
  return reached
}

interface Summary {
  node: Syntax
  text: string
  used: Set<string>
}

/** Most tasks share most of their code. */
const summaries = new WeakMap<Syntax, Map<string, Summary>>()

function summarise(whole: Syntax, keys: string[]): Summary {
  const byKeys = summaries.get(whole) ?? new Map<string, Summary>()
  const known = byKeys.get(keys.join())
  if (known) return known
  const node = keys.length > 0 ? withoutKeys(whole, keys) : whole
  const used = descendantsOf(node).flatMap((inner) => (inner.type === 'Identifier' && nameOf(inner)) || [])
  const summary = { node, text: sha256(JSON.stringify(node)), used: new Set(used) }
  summaries.set(whole, byKeys.set(keys.join(), summary))
  return summary
}

function withoutKeys(node: Syntax, keys: string[]): Syntax {
  const text = JSON.stringify(node, (field, value: unknown) =>
    field === 'properties' ? nodesIn(value).filter(({ key }) => !keys.includes(nameOf(key) ?? '')) : value,
  )
  return JSON.parse(text) as Syntax
}

const scopes = new WeakMap<Syntax[], Map<string | undefined, (file: string) => Code[]>>()

function lookUp(file: string, name: string | undefined): Code[] {
  const statements = statementsOf(file)
  const scope = scopes.get(statements) ?? new Map(statements.flatMap(bindingsOf))
  scopes.set(statements, scope)
  return scope.get(name)?.(file) ?? []
}

function bindingsOf(statement: Syntax): [string | undefined, (file: string) => Code[]][] {
  if (statement.type !== 'ImportDeclaration')
    return declaredBy(statement).map(([name, node]) => [name, (file) => [{ file, node }]])
  return nodesIn(statement.specifiers).map((specifier) => {
    const name = specifier.type === 'ImportDefaultSpecifier' ? 'default' : nameOf(specifier.imported)
    return [nameOf(specifier.local), (file) => imported(file, statement.source, name)]
  })
}

function declaredBy(statement: Syntax): [string | undefined, Syntax][] {
  const [inner = statement] = nodesIn(statement.declaration)
  return nodesIn(inner.declarations ?? inner).flatMap((node) =>
    nodesIn(node.id)
      .flatMap(descendantsOf)
      .filter(({ type }) => type === 'Identifier')
      .map((id): [string | undefined, Syntax] => [nameOf(id), node]),
  )
}

function imported(from: string, source: unknown, name: string | undefined, asked?: Set<string>): Code[] {
  const specifier = nameOf(source) ?? ''
  if (specifier === 'wirebench') return exportsOf(ownModule('setup/config/public'), name, asked)
  if (!/^[./]/.test(specifier)) return []
  // A config may leave out the extension, or write .js for a .ts file.
  const path = resolve(dirname(from), specifier)
  const endings = ['', '.ts', '.js', '.mts', '.mjs', '/index.ts', '/index.js']
  const file = [...endings.map((ending) => path + ending), path.replace(/js$/, 'ts')].find(isFile)
  if (!file) return []
  const found = exportsOf(file, name, asked)
  // CommonJS declares no exports, so the whole file counts.
  const isModule = statementsOf(file).some(({ type }) => /^(Import|Export)/.test(type))
  return isModule ? found : statementsOf(file).map((node) => ({ file, node }))
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile()
}
