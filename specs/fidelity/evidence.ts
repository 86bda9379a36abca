import { z } from 'zod'

/** Ends the name of the late page in reads that were made after its content was waited for. */
export const WAITED = '-waited'

export const stepSchema = z.object({
  kind: z.enum(['read', 'wait', 'act', 'visit']),
  /** A read's mode, or the side of a boundary that was visited. */
  name: z.string(),
  /** The calls that were sent between these times are the step's. */
  start: z.number(),
  end: z.number(),
  /** What the dialect made of a step that failed. */
  failure: z.string().nullable(),
})

/** What each field of a practice form held. Null for one that the page lacks. */
export const heldSchema = z.array(z.union([z.string(), z.boolean()]).nullable())

/** `probe.json`. Beside it are `tap.jsonl` and `site.jsonl`. Times count from the cell's start. */
export const exerciseFileSchema = z.object({
  steps: z.array(stepSchema),
  /** Why the exercise ended early. */
  error: z.string().nullable(),
  /** What was left in the server's home, where the exercise looked. */
  home: z.array(z.object({ path: z.string(), bytes: z.number() })).nullable(),
  held: heldSchema.optional(),
})

/** `reads.json`, the evidence of the reference. */
export const readsFileSchema = z.array(z.object({ page: z.string(), mode: z.string(), text: z.string() }))

export type Step = z.infer<typeof stepSchema>
export type ExerciseFile = z.infer<typeof exerciseFileSchema>
export type ReadsFile = z.infer<typeof readsFileSchema>

/** The name of a read that was not made, as it would have measured wirebench's own script. */
export const OUR_SCRIPT = 'our-script'
