import { type JSONVisitor, parse, printParseErrorCode, visit } from 'jsonc-parser'
import { LIMITS } from './limits.ts'
import { UsageError } from './usage-error.ts'

/** JSON as editors take it, with comments and trailing commas. */
const LENIENT = { allowTrailingComma: true, allowEmptyContent: true }

/** An error names the line and quotes nothing, as the file may hold a secret. */
export function readJson(text: string, file: string): unknown {
  checkJson(text, file)
  return parse(text, [], LENIENT)
}

/** Throws at the first error, and before the parser, which recurses, has gone too deep. */
export function checkJson(text: string, file: string, visitor: JSONVisitor = {}): void {
  let depth = 0
  const entering =
    (onBegin: JSONVisitor['onArrayBegin']): JSONVisitor['onArrayBegin'] =>
    (offset, ...rest) => {
      if (++depth > LIMITS.nesting) throw tooDeep(lineAt(text, file, offset))
      onBegin?.(offset, ...rest)
    }
  const leaving =
    (onEnd: JSONVisitor['onArrayEnd']): JSONVisitor['onArrayEnd'] =>
    (...place) => {
      depth--
      onEnd?.(...place)
    }
  visit(
    text,
    {
      ...visitor,
      onObjectBegin: entering(visitor.onObjectBegin),
      onArrayBegin: entering(visitor.onArrayBegin),
      onObjectEnd: leaving(visitor.onObjectEnd),
      onArrayEnd: leaving(visitor.onArrayEnd),
      onError(code, offset) {
        const reason = printParseErrorCode(code).replaceAll(/(?<=.)(?=[A-Z])/g, ' ')
        const cause = pastedCause(text, offset) ?? `not valid JSON: ${reason.toLowerCase()}`
        throw new UsageError(`${lineAt(text, file, offset)}: ${cause}.`)
      },
    },
    LENIENT,
  )
}

/** What a copy from a chat or a web page left where a parser stopped, if anything. */
export function pastedCause(text: string, offset: number): string | undefined {
  const found = text.slice(offset, offset + 3)
  if (found === '```') return 'this is the fence of a Markdown code block. Remove it, and the last one'
  if (found.startsWith('\u00A0'))
    return 'this line has no-break spaces, as text from a web page does. Replace them with spaces'
  return /^[“”„]/.test(found) ? 'this line has curly quotes. Replace them with straight ones' : undefined
}

export function tooDeep(where: string): UsageError {
  return new UsageError(`${where}: is nested more than ${LIMITS.nesting} levels deep. Look for a bracket left open.`)
}

function lineAt(text: string, file: string, offset: number): string {
  return `${file}:${text.slice(0, offset).split('\n').length}`
}
