import type { FidelityDocument } from './schema.ts'

type Stack = FidelityDocument['stacks'][number]

/** One probe that fails is a finding about the stack. If all of them do, or the reference does, nothing was measured. */
export function harnessErrorsOf({ stacks }: FidelityDocument): string[] {
  const ran = stacks.filter(({ skipped }) => !skipped)
  const hasReference = ran.every(({ observations }) => observations.some(({ reference }) => reference))
  return [...ran.filter(isUnprobed).map(({ id }) => `every probe of ${id}`), ...(hasReference ? [] : ['the reference'])]
}

export function isUnprobed({ probes }: Stack): boolean {
  return probes.length > 0 && probes.every(({ error }) => error !== null)
}
