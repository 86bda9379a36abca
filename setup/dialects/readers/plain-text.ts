import type { Snapshot } from '../../../fixtures/playbook/view.ts'

/** A page's text and nothing else. A tab stands between the cells of a table. */
export function readPlainText(text: string): Snapshot | undefined {
  const names = text.split(/[\n\t]/).flatMap((line) => line.trim() || [])
  return names.length > 0 ? { nodes: names.map((name) => ({ role: 'text', name, depth: 0 })) } : undefined
}
