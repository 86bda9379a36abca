import { z } from 'zod'

export const SCREENSHOT = 'screenshot.webp'

/** `launches.json`: two, unless the first failed. Beside it are the screenshot and, for a stack, `tap.jsonl`. */
export const launchesSchema = z.array(
  z.object({
    /** What the local page posted, or the text of CreepJS's page. */
    seen: z.unknown(),
    error: z.string().nullable(),
    /** The error is that the arm lacks what this detector needs. */
    unsupported: z.boolean(),
  }),
)

export type LaunchRecord = z.infer<typeof launchesSchema>[number]
