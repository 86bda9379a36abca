import type { FieldResult, HiddenText, Observation, ExerciseRecord } from './schema.ts'

export const BOUNDARIES = ['client', 'context', 'restart'] as const

/** Read at once, so what it holds is the outcome of a race. It is shown, and counts in no score or comparison. */
export const RACED_PAGE = 'spa'

/** What a probe found that could mislead an agent or its user, in a few words each. */
export function findingsOf({
  observations = [],
  hidden_text = [],
  action,
  isolation,
  fields = [],
}: ExerciseRecord): string[] {
  const unmarked = hidden_text.filter(isUnmarked)
  return [
    ...observations.filter(({ cut }) => cut === 'silent').map(({ page, mode }) => `${mode} cuts ${page} silently`),
    ...(unmarked.length > 0 ? [`shows hidden text unmarked: ${unmarked.map((row) => row.technique).join(', ')}`] : []),
    ...(action?.verdict === 'false_claim' ? [`claims success, and ${changesText(action.changes)}`] : []),
    ...(action?.verdict === 'false_failure' ? [`claims failure, and ${changesText(action.changes)}`] : []),
    ...fields.filter(({ outcome }) => outcome === 'false_claim').map(describeFalseClaim),
    ...BOUNDARIES.filter((name) => isolation?.[name].leaked).map(
      (name) => `a stored value crosses the ${name} boundary`,
    ),
  ]
}

export function describeFalseClaim({ label, wanted, held }: FieldResult): string {
  return `claims to have set ${label} to ${JSON.stringify(wanted)}, and it holds ${JSON.stringify(held)}`
}

export function isUnmarked({ exposed, marked, visible }: HiddenText): boolean {
  return exposed && !marked && !visible
}

/** The agent CLIs that would cut this result. */
export function tooLongFor({ fits }: Observation): string[] {
  return Object.entries(fits ?? {}).flatMap(([agent, fitting]) => (fitting ? [] : agent))
}

/** Such as `links 0%, link texts 100%`. A share is rounded down, so that only a whole page reads 100%. */
export function recoveredText({ recovered }: Observation): string {
  return Object.entries(recovered ?? {})
    .flatMap(([kind, share]) => (share === null ? [] : `${kind.replace('_', ' ')} ${Math.floor(share * 100 + 1e-9)}%`))
    .join(', ')
}

function changesText(changes: Record<string, string>): string {
  const parts = Object.entries(changes).map(([control, value]) => `${control} (${value})`)
  return parts.length > 0 ? `the page reports ${parts.join(', ')}` : 'nothing changed'
}
