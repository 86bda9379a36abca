import { printParseErrorCode, visit } from 'jsonc-parser'
import { LIMITS } from '../base/limits.ts'
import { UsageError } from '../base/usage-error.ts'

/** JSON as editors take it, with comments and trailing commas. */
export const LENIENT = { allowTrailingComma: true, allowEmptyContent: true }

/** Throws at the first error, and before the parser, which recurses, has gone too deep. */
export function checkJson(text: string, file: string): void {
  let depth = 0
  const enter = (offset: number): void => {
    if (++depth > LIMITS.nesting) throw tooDeep(lineAt(text, file, offset))
  }
  const leave = (): number => depth--
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onError(code, offset) {
        const reason = printParseErrorCode(code).replaceAll(/(?<=.)(?=[A-Z])/g, ' ')
        throw new UsageError(`${lineAt(text, file, offset)}: not valid JSON: ${reason.toLowerCase()}.`)
      },
    },
    LENIENT,
  )
}

export function tooDeep(where: string): UsageError {
  return new UsageError(`${where}: is nested more than ${LIMITS.nesting} levels deep. Look for a bracket left open.`)
}

function lineAt(text: string, file: string, offset: number): string {
  return `${file}:${text.slice(0, offset).split('\n').length}`
}
