// Hashes of wirebench's own code, which are kept beside its compiled form. A user's code is not kept, as it may hold a secret.
import { createRequire, getCompileCacheDir } from 'node:module'
import { join } from 'node:path'
import { ownModule, sourceRoot } from '../process/own-files.ts'
import { exportsOf, hashCode, hashHook, type Omissions } from './code-hash.ts'
import { keepWhileUnchanged, readSource } from './sources.ts'

const HASHER = [
  import.meta.filename,
  ownModule('setup/evidence/code-hash'),
  ownModule('setup/evidence/syntax'),
  createRequire(import.meta.url).resolve('vite/package.json'),
]

/** `hashCode` of all that these modules export, or of the one export named in `only`. */
export function hashOwnModules(paths: string[], { only, ...omitted }: Omissions & { only?: string } = {}): string {
  return kept([paths, only, omitted], () =>
    hashCode(
      paths.flatMap((path) => exportsOf(ownModule(path), only)),
      omitted,
    ),
  )
}

export function hashOwnHook<Entry extends { id: string }>(
  path: string,
  entry: Entry,
  hook: keyof Entry & string,
): string {
  return kept([path, entry.id, hook, String(entry[hook])], () => hashHook(ownModule(path), entry, hook))
}

function kept(asked: unknown[], work: () => string): string {
  const cache = getCompileCacheDir()
  if (!cache) return work()
  const name = JSON.stringify([sourceRoot, asked, HASHER.map((file) => readSource(file).sha256)])
  return keepWhileUnchanged(join(cache, 'hashes'), name, work)
}
