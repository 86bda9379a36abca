import { z } from 'zod'

/** An agent with its model. With a stack, it makes an arm. */
export const playerSchema = z.object({
  agent: z.string(),
  version: z.string(),
  model: z.string().nullable(),
  /** A playbook decides, and not a model, so it needs a dialect and is never ranked among model results. */
  scripted: z.boolean(),
})

export type Player = z.infer<typeof playerSchema>
