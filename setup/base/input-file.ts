import { existsSync, readFileSync, type Stats, statSync } from 'node:fs'
import { LIMITS } from './limits.ts'
import { UsageError } from './usage-error.ts'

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
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8'
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replaceAll(/\r\n?/g, '\n')
  } catch {
    throw new UsageError(`${path} is not valid ${encoding.toUpperCase()}. Save it as UTF-8.`)
  }
}

/** Nothing for a path that does not exist or cannot, such as one below a file. */
export function statsOf(path: string): Stats | undefined {
  return existsSync(path) ? statSync(path) : undefined
}
