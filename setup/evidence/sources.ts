import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { sha256 } from '../base/hash.ts'
import { objectOf, parseJson } from '../base/loose-json.ts'
import { writeAtomically } from './atomic-write.ts'

export interface Source {
  text: string
  sha256: string
}

const sources = new Map<string, Source>()

/** The hash of each file that the work in hand has read. */
let noted: Record<string, string> | undefined

/** Gives the same object for as long as the file is unchanged. */
export function readSource(file: string): Source {
  const { mtimeNs, size } = statSync(file, { bigint: true })
  const key = `${file} ${mtimeNs} ${size}`
  const source = sources.get(key) ?? load(file)
  sources.set(key, source)
  if (noted) noted[file] = source.sha256
  return source
}

/** Keeps what `work` gives in a folder, and gives it again until one of the sources that it read has changed. */
export function keepWhileUnchanged(folder: string, name: string, work: () => string): string {
  const path = join(folder, sha256(name))
  const kept = objectOf(existsSync(path) && parseJson(readFileSync(path, 'utf8')))
  const isSame = ([file, hash]: [string, unknown]): boolean => existsSync(file) && readSource(file).sha256 === hash
  if (typeof kept.value === 'string' && Object.entries(objectOf(kept.files)).every(isSame)) return kept.value

  const files = (noted = {})
  let value: string
  try {
    value = work()
  } finally {
    noted = undefined
  }
  try {
    writeAtomically(path, JSON.stringify({ value, files }))
  } catch {
    // Losing the cache costs only time.
  }
  return value
}

function load(file: string): Source {
  const text = readFileSync(file, 'utf8').replaceAll('\r\n', '\n')
  return { text, sha256: sha256(text) }
}
