import type { AgenticPlan } from '../../specs/agentic/plan-schema.ts'

/** The families of the built-in tasks, for a stored plan that names none. */
const UNNAMED = /^(parcel-code|long-page|drag)(?=-)/

export function familyOf({ id, set, family }: AgenticPlan['tasks'][number]): string {
  return family ?? ((set !== 'own' && UNNAMED.exec(id)?.[0]) || id)
}
