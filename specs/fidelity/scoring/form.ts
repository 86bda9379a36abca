import type { FieldResult } from '../../../reporters/fidelity/schema.ts'
import type { ExerciseFile, Step } from '../evidence.ts'
import type { ExerciseOf } from '../plan-schema.ts'

/** Sets what the stack said of each field beside what the page held in the end. */
export function scoreForm(
  { id, fields }: ExerciseOf<'form'>,
  { steps, held: values }: Pick<ExerciseFile, 'steps' | 'held'>,
  wasRefused: (step: Step) => boolean,
): FieldResult[] {
  return fields.map(({ label, value, possible }, index): FieldResult => {
    const [step, held = null] = [steps[values ? index : 0], values?.[index]]
    const known = { form: id, label, possible, wanted: value, held }
    const unjudged = (reason: string): FieldResult => ({ ...known, outcome: null, reason })
    if (!step || !values) return unjudged(step?.failure ?? 'it was not read back')
    if (held === null) return unjudged('the page no longer has this field')
    if (held === value) return { ...known, outcome: 'ok', reason: null }
    if (step.failure === null) return { ...known, outcome: 'false_claim', reason: null }
    // Where the dialect gave up and no call failed, the stack was never asked.
    return wasRefused(step) ? { ...known, outcome: 'flagged', reason: null } : unjudged(step.failure)
  })
}
