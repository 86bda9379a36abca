import { z } from 'zod'
import { HARNESS_STATUSES, wptPlanSchema } from '../../specs/wpt/plan-schema.ts'
import { runHeaderSchema, stampSchema } from '../run-header.ts'

export const wptResultSchema = z.object({
  test: z.string().describe('Its address below the checkout'),
  test_sha256: z.string().describe('Of its file and of those that it names'),
  browser: z.string(),
  passed: z.boolean().nullable().describe('The status is OK, and every subtest passed. Null if it does not count'),
  not_run: z.string().nullable().describe('Why it does not count'),
  status: z.enum(HARNESS_STATUSES).describe("The harness's own, or NO_RESULT if the page never reported"),
  subtests: z.number().describe('Those that this browser got as far as declaring'),
  subtests_passed: z.number(),
  failures: z.array(z.string()).describe('The first few. The evidence has all'),
  evidence: z.string(),
  evidence_sha256: z.string(),
})

const rateSchema = z.object({
  folder: z.string().nullable().describe('A top folder of the checkout, or null for all of them'),
  browser: z.string(),
  tests: z.number(),
  passed: z.number(),
  subtest_rate: z
    .number()
    .describe("The mean of each test's share of passing subtests, which is 0 unless its status is OK"),
})

export const wptSchema = stampSchema.extend({
  harness: runHeaderSchema,
  ...wptPlanSchema.pick({ timeout_factor: true, browsers: true }).shape,
  rates: z.array(rateSchema),
  skipped: wptPlanSchema.shape.skipped.describe('For every browser'),
  results: z.array(wptResultSchema),
})

export type WptResult = z.infer<typeof wptResultSchema>
export type Rate = z.infer<typeof rateSchema>
export type WptDocument = z.infer<typeof wptSchema>
