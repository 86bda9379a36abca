import { basename, resolve } from 'node:path'
import { UsageError } from '../base/usage-error.ts'
import { readSkill } from '../stacks/skill.ts'
import type { LaunchContext, StackDefinition } from '../stacks/stack.ts'
import { isCliLaunch, type Launch, presetsShape } from '../witnesses/tap/connection.ts'
import type { StackEntry } from './stack-entry.ts'

const FOR_SERVERS = [...Object.keys(presetsShape), 'url', 'headers', 'cwd', 'package', 'kind']
/** The name is also that of a tool, and the shim must not hide a program that an agent needs. */
const NAME = /^(?!(node|npx|python\d?|uvx?|bun|deno|(ba)?sh|env|cat)$)\w[\w-]{0,63}$/

/** Refuses what an entry says of a command line that cannot hold. `folder` is the config file's. */
export function checkCli(entry: StackEntry, base: StackDefinition | undefined, folder: string, where: string): void {
  const refuse = (problem: string): never => {
    throw new UsageError(`${where} ${problem}.`)
  }
  if (!entry.cli && base?.kind !== 'cli') {
    if (entry.skill) refuse('has a skill, which is for a command line. Give its command as cli')
    return
  }
  if (entry.cli && base) refuse('extends another, and so cannot have a cli of its own')
  const [misplaced] = Object.entries(entry).filter(([key, value]) => value !== undefined && FOR_SERVERS.includes(key))
  if (misplaced) refuse(`is a command line, and "${misplaced[0]}" is for an MCP server. Leave it out`)
  if (entry.cli && !NAME.test(nameOf(entry)))
    refuse(
      `would be typed as "${nameOf(entry)}". Give one program as cli, its first arguments as args, and a name of its own as bin`,
    )
  if (entry.skill) readSkill(resolve(folder, entry.skill), `${where}: "skill"`)
}

/** It starts in the cell's folder, as an agent's commands do, so its own path is made whole. */
export function cliLaunch(entry: StackEntry, folder: string, { chromium }: LaunchContext): Launch {
  const { cli = '' } = entry
  const command = cli.includes('/') ? resolve(folder, cli) : cli
  return { command, env: { CHROME_BIN: chromium }, cli: { name: nameOf(entry) } }
}

export function withSkill(launch: Launch, skill: string | undefined, folder: string): Launch {
  return skill && isCliLaunch(launch) ? { ...launch, cli: { ...launch.cli, skill: resolve(folder, skill) } } : launch
}

function nameOf({ bin, cli = '' }: StackEntry): string {
  return bin ?? basename(cli).replace(/\.\w+$/, '')
}
