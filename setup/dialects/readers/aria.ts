import type { Snapshot } from '../../../fixtures/playbook/view.ts'
import { parseAriaSnapshot } from './aria-snapshot.ts'
import { roleOfWord } from './roles.ts'

/** An ARIA tree in YAML. A list that only looks like one, with its attributes in one bracket, is left to `readList`. */
export function readAria(text: string): Snapshot | undefined {
  // What changed since the last look is not a page.
  if (/^ *- (?:<changed> |ref=\w+ \[unchanged\]|StaticText )|, ref=\w+\]$/m.test(text)) return undefined
  const start = text.search(/^- '?[a-z]+(?: ["[/]|:|$)/m)
  const nodes = start < 0 ? [] : parseAriaSnapshot(text.slice(start))
  const known = nodes.filter(({ role }) => roleOfWord(role) === role)
  return known.length > nodes.length * 0.8 ? { nodes } : undefined
}
