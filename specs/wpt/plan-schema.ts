import { z } from 'zod'
import { browserProbeSchema } from '../../setup/browsers/probe.ts'

const testSchema = z.object({
  /** Its address below the checkout, such as `url/historical.any.worker.html`. */
  test: z.string(),
  long: z.boolean(),
  /** Of its file and of those that it names. */
  sha256: z.string(),
})

/** The wpt suite's part of `plan.json`. */
export const wptPlanSchema = z.object({
  timeout_factor: z.number(),
  browsers: z.array(browserProbeSchema),
  /** Each is run on one start of each browser. */
  batches: z.array(z.object({ name: z.string(), tests: z.array(testSchema) })),
  skipped: z.array(z.object({ test: z.string(), reason: z.string() })),
})

/** The first four are those of `testharness.js`, in the order of its numbers. */
export const HARNESS_STATUSES = ['OK', 'ERROR', 'TIMEOUT', 'PRECONDITION_FAILED', 'NO_RESULT'] as const
export const SUBTEST_STATUSES = ['PASS', 'FAIL', 'TIMEOUT', 'NOTRUN', 'PRECONDITION_FAILED'] as const

export const reportSchema = z.object({
  status: z.enum(HARNESS_STATUSES),
  message: z.string(),
  subtests: z.array(z.object({ name: z.string(), status: z.enum(SUBTEST_STATUSES), message: z.string() })),
})

/** `reports.json`, the evidence of one cell. `unserved` is what the page asked for that only WPT's own server can give. */
export const reportsSchema = z.array(reportSchema.extend({ test: z.string(), unserved: z.array(z.string()) }))

export type WptPlan = z.infer<typeof wptPlanSchema>
export type WptTest = z.infer<typeof testSchema>
export type Report = z.infer<typeof reportSchema>
export type Reports = z.infer<typeof reportsSchema>

export interface WptCell {
  id: string
  browser: string
  tests: WptTest[]
}
