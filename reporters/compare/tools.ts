import { z } from 'zod'
import { count } from '../terminal.ts'
import type { ComparedArm } from './side.ts'

export const toolChangeSchema = z.object({
  name: z.string(),
  base: z.number().nullable().describe('The tokens of its schema. Null if it was added'),
  head: z.number().nullable().describe('Null if it was removed'),
})

export type ToolChange = z.infer<typeof toolChangeSchema>

/** The tools whose schemas changed in size, the largest change first. */
export function toolChanges({ tools: base }: ComparedArm, { tools: head }: ComparedArm): ToolChange[] {
  if (!base || !head) return []
  const size = (change: ToolChange): number => Math.abs((change.head ?? 0) - (change.base ?? 0))
  return [...new Set([...base.keys(), ...head.keys()])]
    .map((name) => ({ name, base: base.get(name) ?? null, head: head.get(name) ?? null }))
    .filter((change) => change.base !== change.head)
    .sort((a, b) => size(b) - size(a))
}

export function whatBecameOf({ base, head }: ToolChange): string {
  if (base === null || head === null) return base === null ? 'added' : 'removed'
  return head > base ? 'grew' : 'shrank'
}

/** Such as "+212". */
export function tokensGained({ base, head }: ToolChange): string {
  const gain = (head ?? 0) - (base ?? 0)
  return `${gain < 0 ? '−' : '+'}${count(Math.abs(gain))}`
}
