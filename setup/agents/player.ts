import { z } from 'zod'

export const ownAgentSchema = z.object({
  launch: z
    .object({ command: z.string(), args: z.array(z.string()), env: z.record(z.string(), z.string()) })
    .describe('As the config file has it, less its secrets'),
  browser: z.boolean().describe('It brings its own browser, and so runs under no stack'),
  tools: z.array(z.string()).describe("Those that it may offer its model beside the stack's"),
})

/** An agent with its model. With a stack, it makes an arm. */
export const playerSchema = z.object({
  agent: z.string(),
  version: z.string(),
  model: z.string().nullable(),
  /** A playbook decides, and not a model, so it needs a dialect and is never ranked among model results. */
  scripted: z.boolean(),
  /** Set for an agent of the config file. */
  own: ownAgentSchema.optional(),
})

export type Player = z.infer<typeof playerSchema>
