import { type Node as JsonNode, parseTree } from 'jsonc-parser'
import { checkJson, LENIENT } from '../base/json-syntax.ts'
import { type Path, Source } from './written-source.ts'
import { fromYaml } from './written-yaml.ts'

export type { Path }

/**
 * YAML or JSON with every scalar as it is written, so that `code: 007` keeps its zeros and `text: 1.10` its last digit.
 * A field with no value is left out.
 */
export interface WrittenData {
  data: unknown
  /** The file and the line of a field or, if it is missing, of the nearest thing around it. */
  lineOf(path: Path): string
}

export function readWrittenData(text: string, file: string): WrittenData {
  const source = new Source(text, file)
  const data = read(source)
  return { data, lineOf: (path) => source.at(source.offsetOf(data, path)) }
}

/** A file of either name may hold either form. If it is neither, its name says which error to give. */
function read(source: Source): unknown {
  const { text, file } = source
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
