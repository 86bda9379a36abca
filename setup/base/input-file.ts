import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync, type Stats, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { LIMITS } from './limits.ts'
import { UsageError } from './usage-error.ts'

type Encodings = typeof import('@exodus/bytes/encoding-lite.js')

/** Reads a file that a person wrote, however their editor saved it: with a BOM, as UTF-16, or with CRLF. */
export function readInputFile(path: string, setting: string): string {
  const stats = statsOf(path)
  if (!stats?.isFile()) throw new UsageError(`${setting} names ${path}, which is not a file. Check the path.`)
  if (stats.size > LIMITS.inputFileBytes) {
    throw new UsageError(
      `${path} has ${stats.size} bytes, and the limit for ${setting} is ${LIMITS.inputFileBytes}. Split it.`,
    )
  }
  const bytes = readFileSync(path)
  // Loaded here, since many commands read no such file.
  const { legacyHookDecode } = createRequire(import.meta.url)('@exodus/bytes/encoding-lite.js') as Encodings
  const text = legacyHookDecode(bytes).replaceAll(/\r\n?/g, '\n')
  if (isUtf8(bytes) || !text.includes('\uFFFD')) return text
  const line = text.slice(0, text.indexOf('\uFFFD')).split('\n').length
  throw new UsageError(`${path}:${line}: this line has a character that is not UTF-8. Save the file as UTF-8.`)
}

/** Nothing for a path that does not exist or cannot, such as one below a file. */
export function statsOf(path: string): Stats | undefined {
  return existsSync(path) ? statSync(path) : undefined
}
