import { z } from 'zod'
import { ruleSchema } from '../fixtures/tasks/rules.ts'
import { timelineSchema } from '../setup/evidence/timeline.ts'
import type { Facts } from '../specs/agentic/scoring/grade.ts'

/** One timed try at some phases. It stops at its first failure. */
const attemptSchema = z.object({
  ms: z.record(z.string(), z.number()),
  failure: z.object({ phase: z.string(), error: z.string() }).nullable(),
  /** By phase, why the arm has no way to do it. */
  unable: z.record(z.string(), z.string()),
  /** For a real task: what the grader needs. */
  task: z.object({ rules: z.array(ruleSchema), facts: z.custom<Facts>() }).optional(),
})

const sessionSchema = z.object({ start: attemptSchema, tasks: z.array(attemptSchema), planned_tasks: z.number() })

const skippedSchema = z.object({ skipped: z.string() })

/** Each part's `samples.json`. */
export const samplesSchemas = {
  /** In the order in which they ran. */
  comparison: z.array(attemptSchema.extend({ arm: z.string(), iteration: z.number() })),
  footprint: z.union([
    skippedSchema,
    z.object({
      session: sessionSchema,
      timeline: timelineSchema,
      package_bytes: z.number().nullable(),
      program_bytes: z.number().nullable(),
    }),
  ]),
  level: z.union([
    skippedSchema,
    z.object({ sessions: z.array(sessionSchema), total_ms: z.number(), timeline: timelineSchema }),
  ]),
  store: z.object({
    errors: z.array(z.string()),
    load_ms: z.number().nullable(),
    answers: z.array(
      z.object({
        kind: z.enum(['search', 'lookup']),
        id: z.number(),
        tenant: z.string(),
        ms: z.number(),
        found: z.array(z.object({ id: z.unknown(), tenant: z.unknown() })),
      }),
    ),
    timeline: timelineSchema.nullable(),
  }),
}

export type Attempt = z.infer<typeof attemptSchema>
export type SessionLog = z.infer<typeof sessionSchema>
export type Samples<Part extends keyof typeof samplesSchemas> = z.infer<(typeof samplesSchemas)[Part]>
