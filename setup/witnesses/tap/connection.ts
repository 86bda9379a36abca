import { z } from 'zod'

const strings = z.record(z.string(), z.string())

const filled = z.string().min(1)
const args = z.record(z.string(), z.unknown())
const rewording = z.union([z.string(), z.strictObject({ cutAt: filled })], {
  error: 'expected a text, or { cutAt: "the text at which to cut" }',
})

export const presetsShape = {
  firstCalls: z.array(z.strictObject({ tool: filled, args: args.optional() })).optional(),
  fixedArgs: z.record(z.string(), args).optional(),
  tools: z.array(filled).min(1, 'expected at least one tool').optional(),
  descriptions: z.record(z.string(), rewording).optional(),
  instructions: rewording.optional(),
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
