import { checkJson } from '../base/json-syntax.ts'
import { type Member, type Path, Source } from './written-source.ts'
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
  /** The fields of a map that were left out. */
  blanksIn(map: object): string[]
}

export function readWrittenData(text: string, file: string): WrittenData {
  const source = new Source(text, file)
  const data = read(source)
  return { data, lineOf: (path) => source.at(source.offsetOf(data, path)), blanksIn: (map) => source.blanksIn(map) }
}

/** A file of either name may hold either form. If it is neither, its name says which error to give. */
function read(source: Source): unknown {
  const { text, file } = source
  try {
    return fromJson(source)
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
}

/** Built as the parser goes, since its tree of a large file would take several times the memory. */
function fromJson(source: Source): unknown {
  const around: Member[][] = []
  let members: Member[] = []
  let named: Member | undefined
  const add = (value: unknown, offset: number): void => {
    members.push({ key: '', offset, ...named, value })
    named = undefined
  }
  const begin = (offset: number): void => {
    add(null, offset)
    around.push(members)
    members = []
  }
  const end = (value: unknown): void => {
    members = around.pop() ?? []
    Object.assign(members.at(-1) ?? {}, { value })
  }
  checkJson(source.text, source.file, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: () => end(source.map(members)),
    onArrayEnd: () => end(source.list(members)),
    onObjectProperty: (key, offset) => void (named = { key, offset, value: null }),
    onLiteralValue: (value: unknown, offset, length) =>
      add(typeof value === 'string' || value === null ? value : source.text.slice(offset, offset + length), offset),
  })
  return members[0]?.value
}
