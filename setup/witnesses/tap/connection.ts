import { z } from 'zod'
import type { Json } from '../../base/loose-json.ts'

const strings = z.record(z.string(), z.string())

const filled = z.string().min(1)
const args = z.record(z.string(), z.unknown())
const rewording = z.union([z.string(), z.strictObject({ cutAt: filled })], {
  error: 'expected a text, or { cutAt: "the text at which to cut" }',
})

export const presetsShape = {
  /**
   * Calls to make on each connection, such as `[{ tool: 'start_browser' }]`. The agent's first call waits for them, so
   * their time is the stack's, but they count as no call and no tokens. If one fails, the cell ends as `stack_crashed`.
   */
  firstCalls: z.array(z.strictObject({ tool: filled, args: args.optional() })).optional(),
  /**
   * By tool, arguments that replace the agent's own, such as `{ navigate: { headless: true } }`. `tap.jsonl` notes each
   * change.
   */
  fixedArgs: z.record(z.string(), args).optional(),
  /** The only tools that an agent is shown and can call. Costs are those of what it was shown. */
  tools: z.array(filled).min(1, 'expected at least one tool').optional(),
  /**
   * By tool, or `'*'` for all the others: a new description, or `{ cutAt: 'some text' }` to keep the server's own up to
   * that text.
   */
  descriptions: z.record(z.string(), rewording).optional(),
  /** The same for the server's instructions. `''` removes them. */
  instructions: rewording.optional(),
}

const cliSchema = z
  .object({
    name: z.string().describe('What an agent types to run it'),
    skill: z.string().optional().describe('A file, or a folder with a SKILL.md'),
    input: z
      .array(z.string())
      .optional()
      .describe('The arguments with which it reads its standard input. Without this list, it always may'),
  })
  .describe('It is a command line, which is started anew for each call with the arguments of that call')

/** How to reach a stack: start it, or call it. */
export const launchSchema = z.union([
  z.object({
    command: z.string(),
    args: z.array(z.string()).optional(),
    env: strings.optional(),
    cwd: z.string().optional(),
    cli: cliSchema.optional(),
    ...presetsShape,
  }),
  z.object({ url: z.string(), headers: strings.optional(), ...presetsShape }),
])

export type Launch = z.infer<typeof launchSchema>

export type CliLaunch = Exclude<Launch, { url: string }> & {
  cli: z.infer<typeof cliSchema>
  /** The absolute paths of a task's files, by name. */
  paths?: Record<string, string>
}

export function isCliLaunch(launch: Launch): launch is CliLaunch {
  return 'cli' in launch && launch.cli !== undefined
}

/** What an agent is told to connect to. It holds none of the stack's own command, variables or headers. */
export type Connection = McpConnection | CommandLine

export type McpConnection = { command: string; args: string[] } | { url: string; token: string }

export interface CommandLine {
  /** What an agent types to run it. */
  name: string
  /** A folder of this cell, with a SKILL.md. */
  skill: string
  /** The one tool of an agent that has no shell. It takes and gives what a server's tool would. */
  call(args: Json): Promise<Json>
  /** For an agent that has a shell. It starts the shim, which then runs until the tap closes. */
  shim?(): Promise<Shim>
}

export interface Shim {
  /** The folder to put first on the shell's PATH. */
  bin: string
  /** What one call through it costs, besides the command itself. */
  costMs(): Promise<number>
}

export function isCommandLine(connection: Connection | Launch | null): connection is CommandLine {
  return connection !== null && 'call' in connection
}
