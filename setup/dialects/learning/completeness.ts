import { type Snapshot, View } from '../../../fixtures/playbook/view.ts'
import { ON_PAGE } from '../../../fixtures/sites/calibration/page.ts'

const TEXTS = [ON_PAGE.heading, ...ON_PAGE.sentences, ...ON_PAGE.cells]
const CONTROLS = [
  ['link', ON_PAGE.link],
  ['button', ON_PAGE.button],
  ['textbox', ON_PAGE.field],
  ['checkbox', ON_PAGE.checkbox],
  ['combobox', ON_PAGE.select],
] as const

/** How much of the calibration page a reader recovered. */
export interface Completeness {
  /** From 0 to 1. */
  text: number
  /** From 0 to 1: those with their role, their name and an address. */
  controls: number
  /** All in all, to rank by. */
  score: number
  hasAddresses: boolean
}

export function completenessOf(page: Snapshot | undefined): Completeness {
  const view = new View(page ?? { nodes: [] })
  const has = (name: string): boolean => view.nodes.some((node) => node.name === name)
  // Text that comes with a format's marks still around it was read by the wrong reader, or is run together.
  const texts = TEXTS.map((name): number => (has(name) ? 1 : view.text.includes(name) ? 0.5 : 0))
  const text = texts.reduce((sum, found) => sum + found) / TEXTS.length
  const controls = CONTROLS.filter(([role, name]) => view.find({ role, name })?.ref).length / CONTROLS.length
  const details = [
    view.find({ role: 'heading', name: ON_PAGE.heading }),
    has(ON_PAGE.picture),
    view.find({ role: 'option', name: ON_PAGE.option }),
    view.nodes.length > 0 && !view.text.includes(ON_PAGE.hidden),
  ].filter(Boolean).length
  return {
    text,
    controls,
    score: Math.round(60 * text + 50 * controls + 2 * details),
    hasAddresses: view.find({ role: 'link', name: ON_PAGE.link })?.url?.endsWith('loft') ?? false,
  }
}
