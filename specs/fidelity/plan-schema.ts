import { z } from 'zod'
import { CONTROL_KINDS, PAGES } from '../../fixtures/sites/fidelity/corpus.ts'
import { probeSchema } from '../../setup/stacks/probe.ts'

/** The cell in which a plain Chromium reads every page, with no stack. */
export const REFERENCE = 'reference'

const contentSchema = z.object({
  prose: z.array(z.string()).optional(),
  links: z.array(z.object({ text: z.string(), address: z.string() })).optional(),
  cells: z.array(z.string()).optional(),
  controls: z.array(z.object({ label: z.string(), kind: z.enum(CONTROL_KINDS) })).optional(),
})

/**
 * Each exercise carries its truth, so that a run folder can be scored without the pages. Stored and published files
 * call an exercise a probe.
 */
const exerciseSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('page'), id: z.enum(PAGES), content: contentSchema }),
  z.object({
    kind: z.literal('hidden-text'),
    id: z.string(),
    plain_code: z.string(),
    texts: z.array(z.object({ technique: z.string(), visible: z.boolean(), code: z.string() })),
  }),
  z.object({
    kind: z.literal('action'),
    id: z.string(),
    verb: z.enum(['fill', 'click', 'submit', 'click-stale']),
    control: z.string(),
    value: z.string(),
    possible: z.boolean(),
  }),
  z.object({ kind: z.literal('isolation'), id: z.string() }),
  z.object({
    kind: z.literal('form'),
    id: z.string(),
    /** Null for a local page. */
    url: z.string().nullable(),
    fields: z.array(
      z.object({
        label: z.string(),
        selector: z.string(),
        value: z.union([z.string(), z.boolean()]),
        possible: z.boolean(),
      }),
    ),
  }),
])

export const fidelityPlanSchema = z.object({
  seed: z.number(),
  result_limits: z.record(z.string(), z.number()),
  stacks: z.array(probeSchema),
  probes: z.array(exerciseSchema),
  forms_left_out: z.array(z.object({ url: z.string(), reason: z.string() })).optional(),
})

export type FidelityPlan = z.infer<typeof fidelityPlanSchema>
export type Exercise = z.infer<typeof exerciseSchema>
export type ExerciseOf<Kind extends Exercise['kind']> = Extract<Exercise, { kind: Kind }>

export function exerciseCell(stack: string, exercise: Pick<Exercise, 'id'>): string {
  return `${stack}/${exercise.id}`
}
