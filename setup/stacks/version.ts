import { z } from 'zod'

export const versionSourceSchema = z
  .enum(['package', 'checkout', 'command', 'label', 'server'])
  .describe(
    "package: installed from npm or PyPI. checkout: its commit. command: the package that the user's command runs. label: the user's word. server: the server's own claim, which is often not its release",
  )

export type VersionSource = z.infer<typeof versionSourceSchema>

/** A stack's version as people are shown it. */
export function versionLabel(stack: { version: string | null; version_source?: VersionSource | null }): string | null {
  return stack.version_source === 'server' ? `${stack.version} (self-reported)` : stack.version
}
