import { z } from 'zod'

const strings = z.record(z.string(), z.string())

const filled = z.string().min(1)
const args = z.record(z.string(), z.unknown())

export const presetsShape = {
  firstCalls: z.array(z.strictObject({ tool: filled, args: args.optional() })).optional(),
  fixedArgs: z.record(z.string(), args).optional(),
}

/** How to reach an MCP server: start it, or call it. */
export const launchSchema = z.union([
  z.object({
    command: z.string(),
    args: z.array(z.string()).optional(),
    env: strings.optional(),
    cwd: z.string().optional(),
    ...presetsShape,
  }),
  z.object({ url: z.string(), headers: strings.optional(), ...presetsShape }),
])

export type Launch = z.infer<typeof launchSchema>

/** What an agent is told to connect to. It holds none of the stack's own command, variables or headers. */
export type Connection = { command: string; args: string[] } | { url: string; token: string }
