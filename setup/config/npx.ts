import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { StackEntry } from './stack-entry.ts'

const HARMLESS_FLAG = /^(-y|--yes(=true)?|-q|--quiet|--silent|--prefer-online|--prefer-offline|--)$/

/**
 * Turns `npx pkg@latest` into a package that is installed before any clock starts. Left as it is, npx would fetch it
 * into each cell's throwaway home, on the clock.
 */
export function withoutNpx(entry: StackEntry, folder: string): StackEntry {
  const words = [entry.command ?? '', ...(entry.args ?? [])]
  // A config that was written on Windows.
  if (/^cmd(\.exe)? \/c$/i.test(words.slice(0, 2).join(' '))) words.splice(0, 2)
  const runner = /^(npx(\.cmd)?|bunx|pnpx|pnpm dlx|yarn dlx|npm exec)(?= )/.exec(
    `${basename(words[0] ?? '')} ${words[1]}`,
  )?.[0]
  if (!runner) return entry

  const rest = words.slice(runner.split(' ').length).flatMap((word) => /^(--package)=(.*)/.exec(word)?.slice(1) ?? word)
  let spec: string | undefined
  while (rest[0]?.startsWith('-')) {
    const flag = rest.shift() ?? ''
    if (/^(-p|--package)$/.test(flag) && !spec) spec = rest.shift()
    else if (!HARMLESS_FLAG.test(flag)) return entry
  }
  const [name, ...args] = rest
  if (!name) return entry
  const local = join(folder, 'node_modules', '.bin', name)
  if (!spec && existsSync(local)) return { ...entry, command: local, args }
  return { ...entry, command: undefined, package: spec ?? name, bin: spec && name, args }
}
