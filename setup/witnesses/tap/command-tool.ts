import { readFileSync, realpathSync, statSync } from 'node:fs'
import { extname, join, resolve, sep } from 'node:path'
import { z } from 'zod'
import { LIMITS } from '../../base/limits.ts'
import type { Json } from '../../base/loose-json.ts'
import { messageOf } from '../../base/usage-error.ts'
import type { Scope } from '../../process/scope.ts'
import { type Ending, runCommand } from './command.ts'
import type { CliLaunch, CommandLine } from './connection.ts'

const IMAGE_TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
}

const words = z.array(z.string().regex(/^[^\0]*$/))
const argumentsSchema = z.union([
  z.object({ args: words, more: z.array(words).default([]), read: z.literal('').optional() }),
  z.object({ read: z.string(), args: words.max(0).optional() }),
])

/** The one tool that stands for a command line. */
export function commandTool(name: string): {
  name: string
  description: string
  inputSchema: { type: 'object'; properties: Record<string, object> }
} {
  const list = { type: 'array', items: { type: 'string' } }
  return {
    name,
    description: `Run ${name}, or read a file that it wrote or that its guide refers to. There is no shell.`,
    inputSchema: {
      type: 'object',
      properties: {
        args: { ...list, description: `The words that follow ${name}, unquoted` },
        more: { type: 'array', items: list, description: 'The words of further commands, which run in turn' },
        read: { type: 'string', description: "A file's path, in place of args" },
      },
    },
  }
}

/** A command line with no tap, as in timings. */
export function commandLineOf(launch: CliLaunch, scope: Scope): CommandLine {
  const { name, skill = '' } = launch.cli
  return {
    name,
    skill,
    async call(args) {
      const { result, endings } = await useTool(launch, scope, args)
      const fault = endings.find((ending) => ending.fault)?.fault
      if (fault) throw new Error(fault.detail)
      return result
    },
  }
}

/** Does what the one tool is asked. There is an ending for each command that it ran. */
export async function useTool(
  launch: CliLaunch,
  scope: Scope,
  given: Json,
): Promise<{ result: Json; endings: Ending[] }> {
  const { data: asked } = argumentsSchema.safeParse(given)
  const endings: Ending[] = []
  if (!asked) return { result: failure('Give either "args", as a list of strings, or "read", as a path.'), endings }
  if (!('more' in asked)) return { result: contentOfFile(asked.read, launch.cli.skill ?? '', scope), endings }
  for (const args of [asked.args, ...asked.more]) endings.push(await runCommand(launch, scope, { args }))
  return { result: resultOf(endings), endings }
}

/** What some commands printed, in the form of a tool's result. */
export function resultOf(endings: Ending[]): Json {
  const printed = endings.flatMap(({ stdout, stderr }) => [stdout, stderr]).filter(({ length }) => length > 0)
  return {
    content: printed.map((bytes) => ({ type: 'text', text: bytes.toString() })),
    isError: endings.some(({ code }) => code !== 0),
    _meta: { exits: endings.map(({ code, signal }) => signal ?? code) },
  }
}

/** Only the skill's files, and those in the places where a command of this cell writes. */
function contentOfFile(path: string, skill: string, scope: Scope): Json {
  const allowed = [skill, scope.folder('tmp'), scope.folder('home')]
  try {
    const inSkill = resolve(skill, path)
    const file = realpathSync(statSync(inSkill, { throwIfNoEntry: false }) ? inSkill : resolve(scope.work, path))
    if (!allowed.some((folder) => file.startsWith(join(folder, sep))))
      return failure(`${path} is not the stack's file.`)
    const stats = statSync(file)
    if (!stats.isFile() || stats.size > LIMITS.messageBytes) return failure(`${path} is not a file, or is too large.`)
    const mimeType = IMAGE_TYPES[extname(file).toLowerCase()]
    const bytes = readFileSync(file)
    const block = mimeType
      ? { type: 'image', mimeType, data: bytes.toString('base64') }
      : { type: 'text', text: bytes.toString() }
    return { content: [block] }
  } catch (error) {
    return failure(messageOf(error))
  }
}

function failure(text: string): Json {
  return { content: [{ type: 'text', text }], isError: true }
}
