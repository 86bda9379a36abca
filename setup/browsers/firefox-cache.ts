// In a new profile, Firefox spends half of its start compiling its own scripts. They hold nothing of any page.
import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Scope, withScope } from '../process/scope.ts'
import { newProfile } from './binary.ts'

/** Firefox throws the cache away unless the second file says which build made it. */
const CACHE_FILES = ['startupCache/*', 'compatibility.ini']

type Cache = [name: string, content: Buffer][]
type StartAndClose = (scope: Scope, profile: string) => Promise<void>

const caches = new Map<string, Cache>()

/** A new profile with the compiled scripts in it. They come from one start of the program at `path`, on first need. */
export async function warmProfile(path: string, scope: Scope, startAndClose: StartAndClose): Promise<string> {
  const cache = caches.get(path) ?? (await compile(startAndClose))
  caches.set(path, cache)
  const profile = newProfile(scope)
  for (const [name, content] of cache) {
    mkdirSync(dirname(join(profile, name)), { recursive: true })
    writeFileSync(join(profile, name), content)
  }
  return profile
}

function compile(startAndClose: StartAndClose): Promise<Cache> {
  return withScope(async (scope) => {
    const profile = newProfile(scope)
    await startAndClose(scope, profile)
    return globSync(CACHE_FILES, { cwd: profile }).map((name) => [name, readFileSync(join(profile, name))])
  })
}
