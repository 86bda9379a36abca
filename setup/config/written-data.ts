import { type Node as JsonNode, parseTree } from 'jsonc-parser'
import {
  Composer,
  type CST,
  isAlias,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type ParsedNode,
  Parser,
  type YAMLMap,
} from 'yaml'
import { LIMITS } from '../base/limits.ts'
import { isJson } from '../base/loose-json.ts'
import { UsageError } from '../base/usage-error.ts'
import { checkJson, LENIENT, tooDeep } from './json-syntax.ts'

export type Path = PropertyKey[]

/**
 * YAML or JSON with every scalar as it is written, so that `code: 007` keeps its zeros and `text: 1.10` its last digit.
 * A field with no value is left out.
 */
export interface WrittenData {
  data: unknown
  /** The file and the line of a field or, if it is missing, of the nearest thing around it. */
  lineOf(path: Path): string
}

interface Member {
  key: string
  offset: number
  value: unknown
}

const YAML_REASONS: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'not valid YAML. Put quotes around a value that holds ": "',
  BAD_DQ_ESCAPE: 'in double quotes a backslash starts an escape. Use single quotes, or write it twice',
}

export function readWrittenData(text: string, file: string): WrittenData {
  const source = new Source(text, file)
  const data = read(source)
  return { data, lineOf: (path) => source.at(source.offsetOf(data, path)) }
}

/** A file of either name may hold either form. If it is neither, its name says which error to give. */
function read(source: Source): unknown {
  const { text, file } = source
  if (text.startsWith('```'))
    throw source.refuse(0, 'this is the fence of a Markdown code block. Remove it, and the last one')
  try {
    checkJson(text, file)
  } catch (notJson) {
    if (!/\.jsonc?$/i.test(file)) return fromYaml(text, source)
    try {
      return fromYaml(
        text.replaceAll(/^[ \t]*\/\/[^\n]*/gm, (comment) => ' '.repeat(comment.length)),
        source,
      )
    } catch {
      throw notJson
    }
  }
  const tree = parseTree(text, [], LENIENT)
  return tree && fromJson(tree, source)
}

/** A file's text, and where the members of each list and map stand in it. */
class Source {
  readonly text: string
  readonly file: string
  #lines = new LineCounter()
  #offsets = new Map<unknown, Map<string, number>>()

  constructor(text: string, file: string) {
    this.text = text
    this.file = file
    this.#lines.addNewLine(0)
    for (const { index } of text.matchAll(/\n/g)) this.#lines.addNewLine(index + 1)
  }

  at(offset: number): string {
    return `${this.file}:${this.#lines.linePos(offset).line}`
  }

  refuse(offset: number, problem: string): UsageError {
    return new UsageError(`${this.at(offset)}: ${problem}.`)
  }

  list(items: Omit<Member, 'key'>[]): unknown[] {
    const list = items.map(({ value }) => value)
    this.#offsets.set(list, new Map(items.map(({ offset }, index) => [String(index), offset])))
    return list
  }

  map(members: Member[], inherited: [string, unknown][] = []): unknown {
    const offsets = new Map<string, number>()
    for (const { key, offset } of members) {
      if (offsets.has(key)) throw this.refuse(offset, 'this id or field is given twice')
      offsets.set(key, offset)
    }
    const own = members.filter(({ value }) => value !== null).map(({ key, value }) => [key, value] as const)
    const map = Object.fromEntries([...inherited, ...own])
    this.#offsets.set(map, offsets)
    return map
  }

  offsetOf(data: unknown, [key, ...rest]: Path, around = 0): number {
    const offset = key === undefined ? undefined : this.#offsets.get(data)?.get(String(key))
    return offset === undefined ? around : this.offsetOf(Reflect.get(Object(data), String(key)), rest, offset)
  }
}

function fromJson(node: JsonNode, source: Source): unknown {
  const { type, offset, length, children = [] } = node
  if (type === 'array')
    return source.list(children.map((item) => ({ offset: item.offset, value: fromJson(item, source) })))
  if (type !== 'object')
    return type === 'number' || type === 'boolean' ? source.text.slice(offset, offset + length) : node.value
  return source.map(
    children.map(({ offset: at, children: [key, value] = [] }) => ({
      key: String(key?.value),
      offset: at,
      value: value && fromJson(value, source),
    })),
  )
}

/** The library's own checks for repeated keys, and its search for each alias's anchor, take quadratic time. */
function fromYaml(text: string, source: Source): unknown {
  const anchors = new Map<string, { value: unknown; size: number }>()
  let repeated = 0

  const valueOf = (node: ParsedNode | null): unknown => {
    if (!node) return null
    const [start, end, endOfComment] = node.range
    if (isAlias(node)) {
      const anchor = anchors.get(node.source)
      if (!anchor)
        throw source.refuse(
          start,
          `no anchor &${node.source} comes before this. Put quotes around a value that starts with *`,
        )
      repeated += anchor.size
      if (repeated > LIMITS.aliasedBytes)
        throw source.refuse(start, `the aliases so far stand for over ${LIMITS.aliasedBytes} bytes. Split the file`)
      return anchor.value
    }
    if (isScalar(node) && node.type === 'PLAIN' && /^[ \t]+#[^\s#]/.test(text.slice(end, endOfComment)))
      throw source.refuse(
        end,
        'YAML drops the rest of this line as a comment. Put the value in quotes, or a space after the #',
      )
    const before = repeated
    let value: unknown
    if (isScalar(node)) value = node.value === null ? null : node.source
    else if (isSeq(node))
      value = source.list(node.items.map((item) => ({ offset: item.range[0], value: valueOf(item) })))
    else value = mapOf(node)
    if (node.anchor) anchors.set(node.anchor, { value, size: end - start + repeated - before })
    return value
  }

  const mapOf = ({ items, flow, range }: YAMLMap.Parsed): unknown => {
    const members = items.map(({ key, value }, index): Member => {
      const offset = key.range?.[0] ?? range[0]
      if (flow && !value && index > 0) {
        throw source.refuse(
          offset,
          'between { and }, a comma ends a value. Put a text in quotes and a list in [ ], and write a number with no commas',
        )
      }
      if (!isScalar(key) && !isAlias(key)) throw source.refuse(offset, 'put quotes around a value that holds { or [')
      return { key: String(valueOf(key)), offset, value: valueOf(value) }
    })
    const merged = members.filter(({ key }) => key === '<<').flatMap(({ value }) => value)
    if (!merged.every(isJson)) throw source.refuse(range[0], '<< takes the alias of a map, such as *defaults')
    return source.map(
      members.filter(({ key }) => key !== '<<'),
      merged.toReversed().flatMap((map) => Object.entries(map)),
    )
  }

  return valueOf(parseYaml(text, source))
}

function parseYaml(text: string, source: Source): ParsedNode | null {
  const documents = new Composer({ uniqueKeys: false, logLevel: 'error' }).compose(tokensOf(text, source), true)
  let contents: ParsedNode | null = null
  for (const document of documents) {
    const [problem] = [...document.errors, ...document.warnings]
    if (problem) {
      const reason = YAML_REASONS[problem.code] ?? `not valid YAML or JSON: ${problem.message}`
      throw source.refuse(problem.pos[0], reason + hintOnSpaces(text))
    }
    if (isScalar(document.contents) && document.contents.value === null) continue
    if (contents) throw source.refuse(document.range[0], 'a second document starts here. Put all tasks in one list')
    contents = document.contents
  }
  return contents
}

/** These look like spaces, so the parser's own reason is of no help. */
function hintOnSpaces(text: string): string {
  if (/^[ -]*(\w+:)?\u00A0/m.test(text))
    return '. The file has no-break spaces, as text from a web page does. Replace them with spaces'
  return /^\t/m.test(text) && /^- /m.test(text) ? '. Indent with spaces, not tabs' : ''
}

/** Stops as soon as the text is too deep or broken, before the rest of it has taken up memory. */
function* tokensOf(text: string, source: Source): Generator<CST.Token> {
  const parser = new Parser()
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token
      if (token.type === 'error') return
    }
    // The stack also holds the document, and the scalar that is being read.
    if (parser.stack.length > LIMITS.nesting + 2) throw tooDeep(source.at(parser.offset))
  }
  yield* parser.end()
}
