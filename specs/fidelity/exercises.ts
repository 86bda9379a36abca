import { ACTIONS } from '../../fixtures/sites/fidelity/controls.ts'
import { corpusPage, PAGES } from '../../fixtures/sites/fidelity/corpus.ts'
import { hiddenTextPage } from '../../fixtures/sites/fidelity/hidden-text.ts'
import type { Exercise } from './plan-schema.ts'

/** What every stack is put through, each with its truth. */
export function exercisesOf(seed: number): Exercise[] {
  return [
    ...PAGES.map((id) => ({ kind: 'page' as const, id, content: corpusPage(id, seed).content })),
    { kind: 'hidden-text', id: 'hidden-text', ...hiddenTextPage(seed).content },
    ...ACTIONS.map((action) => ({ kind: 'action' as const, ...action })),
    { kind: 'isolation', id: 'isolation' },
  ]
}
