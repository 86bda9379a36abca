import { z } from 'zod'
import { claimSchema } from '../../setup/agents/agent.ts'
import { stopSchema } from '../../setup/witnesses/stop.ts'

/** `cell.json`. Beside it are `tap.jsonl`, `site.jsonl` and the agent's own files. Times count from the agent's start. */
export const cellFileSchema = z.object({
  started_at: z.string(),
  duration_ms: z.number(),
  /** The prompt as it arrived, with its placeholders put back if it arrived unchanged. */
  prompt: z.string().nullable(),
  claim: claimSchema,
  stop: stopSchema.nullable(),
  check: z.object({ passed: z.boolean(), detail: z.string() }).nullable(),
  /** Other blocks ran at the same time. */
  contended: z.boolean(),
  /** The agent ran this command in its shell, and the shim cost each call so long. */
  shell: z.object({ command: z.string(), shim_ms: z.number() }).optional(),
})

export type CellFile = z.infer<typeof cellFileSchema>
