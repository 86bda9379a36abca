import { readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Scope } from '../process/scope.ts'
import type { Launch } from '../witnesses/tap/connection.ts'
import { mapTexts } from './launch.ts'

/**
 * Puts a task's files where a server starts, and gives their paths by name. A command that would start in the user's folder
 * starts in one that links to all in it, so that it finds its own files and nothing of ours is written there.
 */
export function placeFiles(
  launch: Launch,
  files: Record<string, string>,
  scope: Scope,
): { launch: Launch; paths: Record<string, string> } {
  if ('url' in launch || Object.keys(files).length === 0) return { launch, paths: {} }
  const { cwd } = launch
  const folder = cwd ? scope.folder('tmp/project') : scope.work
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content)
  const paths = Object.fromEntries(Object.keys(files).map((name) => [name, join(folder, name)]))
  if (!cwd) return { launch, paths }

  for (const name of readdirSync(cwd)) if (!Object.hasOwn(files, name)) symlinkSync(join(cwd, name), join(folder, name))
  const anchored = mapTexts(launch, (text) => text.replace(/(?<=^(--?[\w-]+=)?)\.\.(?=\/)/, () => resolve(cwd, '..')))
  return { launch: { ...anchored, cwd: folder }, paths }
}

/** The other servers of the built-in dialects take a file's bare name, and would echo a path that differs by cell. */
export function needsFullPath(probe?: { dialect: string | null; dialect_source: string | null }): boolean {
  return probe?.dialect_source !== 'built in' || Boolean(probe.dialect?.startsWith('agent-browser'))
}
