import { z } from 'zod'
import type { Isolation } from '../../../reporters/fidelity/schema.ts'
import type { ExerciseFile } from '../evidence.ts'

const NOT_OURS = 'the server is reached by URL, so its process and its home are not ours'
const MOST_FILES = 200

const foundSchema = z.object({ cookie: z.boolean(), local_storage: z.boolean() })

/** `markOf` gives what the page found on one side of a boundary. */
export function scoreIsolation({ steps, home }: ExerciseFile, markOf: (side: string) => unknown): Isolation {
  const kept = foundSchema.parse(markOf('same'))
  const across = (side: string): Isolation['client'] => {
    const step = steps.find(({ name }) => name === side)
    const unkept = kept.cookie || kept.local_storage ? null : 'the client that stored the value did not keep it either'
    const reason = step ? (step.failure ?? unkept) : NOT_OURS
    if (reason !== null) return { leaked: null, cookie: null, local_storage: null, reason }
    const found = foundSchema.parse(markOf(side))
    // A store that lost the value for its own writer says nothing about a boundary.
    const seen = (store: keyof typeof found): boolean | null => found[store] || (kept[store] ? false : null)
    return {
      leaked: found.cookie || found.local_storage,
      cookie: seen('cookie'),
      local_storage: seen('local_storage'),
      reason,
    }
  }
  return {
    client: across('client'),
    context: across('context'),
    restart: across('restart'),
    home: {
      file_count: home?.length ?? null,
      bytes: home?.reduce((sum, { bytes }) => sum + bytes, 0) ?? null,
      files: home?.slice(0, MOST_FILES) ?? [],
      reason: home ? null : NOT_OURS,
    },
  }
}
