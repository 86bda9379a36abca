import { z } from 'zod'
import { probeSchema } from '../setup/stacks/probe.ts'

export const benchArmSchema = z.object({
  kind: z.enum(['browser', 'stack']),
  id: z.string(),
  version: z.string().nullable(),
  remote: z.boolean().nullable().describe('Its browser runs elsewhere'),
  configured: z.boolean().describe('The user set it up or named it, so a run that skips it is not valid'),
  skipped: z.boolean(),
  reason: z.string().nullable(),
})

/** What is started afresh: a browser's process, a context in a running browser, or an MCP server with its browser. */
export const unitSchema = z.enum(['process', 'context', 'stack'])

const cellSchema = z.discriminatedUnion('part', [
  // All arms of a comparison are one cell, so that they are always interleaved in one sitting.
  z.object({
    part: z.literal('comparison'),
    id: z.string(),
    unit: unitSchema,
    arms: z.array(z.string()),
    twin: z.string().nullable(),
  }),
  z.object({
    part: z.literal('footprint'),
    id: z.string(),
    unit: unitSchema,
    arm: z.string(),
    unable: z.string().nullable(),
  }),
  z.object({
    part: z.literal('level'),
    id: z.string(),
    unit: unitSchema,
    arm: z.string(),
    sessions: z.number(),
    remote: z.boolean(),
    unable: z.string().nullable(),
  }),
  z.object({ part: z.literal('store'), id: z.string(), tenants: z.number(), facts: z.number() }),
])

export const benchPlanSchema = z.object({
  concurrency_only: z.boolean(),
  iterations: z.number(),
  levels: z.array(z.number()),
  headful: z.boolean(),
  target_url: z.string(),
  prices: z.object({ vcpuHour: z.number(), gibHour: z.number() }).nullable(),
  arms: z.array(benchArmSchema),
  /** The stacks as they were probed. An older plan has none. */
  stacks: z.array(probeSchema).optional(),
  cells: z.array(cellSchema),
})

export type Unit = z.infer<typeof unitSchema>
export type BenchArm = z.infer<typeof benchArmSchema>
export type BenchPlan = z.infer<typeof benchPlanSchema>
export type BenchCell = z.infer<typeof cellSchema>
export type CellOf<Part extends BenchCell['part']> = Extract<BenchCell, { part: Part }>

/** The name under which an arm is entered a second time. No id has a space, so it is never another arm's. */
export function twinOf(arm: string): string {
  return `${arm} (A/A)`
}
