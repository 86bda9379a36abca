import { z } from 'zod'
import { idSchema } from './stack-entry.ts'

const filled = z.string().min(1)

/** One entry of the config file's `agents`. */
export const agentEntrySchema = z.strictObject({
  id: idSchema,
  command: filled,
  args: z.array(z.string()).optional(),
  env: z.record(z.string(), z.string()).optional(),
  cwd: filled.optional(),
  /** A label. */
  version: filled.optional(),
  /** It runs under no stack. */
  ownBrowser: z.boolean().optional(),
  /** What it offers its model beside the stack's tools. None may reach the web. */
  ownTools: z.array(filled).optional(),
})

export type AgentEntry = z.infer<typeof agentEntrySchema>
