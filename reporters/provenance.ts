import type { z } from 'zod'
import { type Probe, probeSchema } from '../setup/stacks/probe.ts'

/** Where a stack's version and dialect came from. Every suite publishes this beside the stack. */
export const provenanceSchema = probeSchema.pick({ version_source: true, dialect_origin: true, dialect_assisted: true })

export type Provenance = z.infer<typeof provenanceSchema>

/** A browser has none, and neither has a stack of a plan that stored no probes. */
export function provenanceOf(id: string | null, probes: Probe[] = []): Provenance {
  return provenanceSchema.parse(probes.find((probe) => probe.id === id) ?? {})
}

/** Null for a dialect that needs no remark. */
export function dialectLabel({ dialect_origin, dialect_assisted }: Partial<Provenance>): string | null {
  if (dialect_origin === 'user') return "the user's dialect"
  if (dialect_origin !== 'learned') return dialect_assisted ? 'a script of ours that reads the page' : null
  return dialect_assisted ? 'a learned dialect, assisted by a script of ours that reads the page' : 'a learned dialect'
}

export function dialectNotes(stacks: (Provenance & { id: string; skipped: boolean })[]): string[] {
  return stacks.flatMap((stack) => {
    const label = stack.skipped ? null : dialectLabel(stack)
    return label ? `With no model, ${stack.id} is driven through ${label}.` : []
  })
}

/** Its failures are published under a name that starts with the server's. */
export function codeArmNotes(stacks: Pick<Probe, 'id' | 'kind' | 'skipped'>[]): string[] {
  return stacks
    .filter(({ kind, skipped }) => kind === 'code' && !skipped)
    .map(
      ({ id }) =>
        `${id} is cut down to one tool, and with no model its code is ours. A failure there may be ours and not the server's.`,
    )
}
