import type { Selector } from '@puppeteer/replay'
import { CONTROLS } from '../../fixtures/playbook/node.ts'
import type { Described } from '../../fixtures/playbook/steps.ts'
import { SELECTOR } from '../../setup/config/step-entry.ts'

/** The Recorder shortens a text to what tells it from all others, but never below this. */
const SHORTEST_PART = 12

interface Part {
  name: string
  role: string | undefined
}

/** An element as a step names it. Nothing if the recording knows it only by CSS or XPath, which no stack shows. */
export function describedBy(selectors: Selector[]): Described | undefined {
  const parts = ariaPartsOf(selectors)
  // The pointer lands on a span or an icon, and what is meant is the thing around it.
  while (parts.length > 0 && !parts.at(-1)?.name && !CONTROLS.includes(parts.at(-1)?.role ?? '')) parts.pop()
  const { name, role } = parts.pop() ?? {}
  const after = parts.findLast((part) => part.name)?.name
  const known = role && CONTROLS.includes(role) ? { role } : undefined
  if (name) return known || after ? { name, ...known, ...(after && { after }) } : bare(name)

  const text = selectors
    .flat()
    .findLast((selector) => selector.startsWith('text/'))
    ?.slice('text/'.length)
    .trim()
  if (text) return text.length < SHORTEST_PART - 1 ? bare(text) : { contains: text }
  return known && { ...known, ...(after && { after }) }
}

/** A tasks file would take a name such as `#news` for a selector. */
function bare(name: string): Described {
  return SELECTOR.test(name) ? { name } : name
}

/** A field's label, unless the page has another field with the same. */
export function labelOf(selectors: Selector[]): string | undefined {
  const parts = ariaPartsOf(selectors)
  return (parts.length === 1 && parts[0]?.name) || undefined
}

/** From the outermost. The Recorder names what is around an element only where the element's own name is not unique. */
function ariaPartsOf(selectors: Selector[]): Part[] {
  const chain = selectors.map((selector) => [selector].flat()).find(([first]) => first?.startsWith('aria/')) ?? []
  return chain.map((part) => {
    const [, name = '', role] = /^aria\/(.*?)(?:\[role="(\w+)"\])?$/s.exec(part) ?? []
    return { name: name.replaceAll(/\s+/g, ' ').trim(), role }
  })
}
