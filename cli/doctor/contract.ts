import { z } from 'zod'
import { type Query, type Snapshot, View } from '../../fixtures/playbook/view.ts'
import type { Verbs } from '../../setup/dialects/dialect.ts'
import { roleOfWord } from '../../setup/dialects/readers/roles.ts'

export const CONTRACT_HTML = `<p>Page <b>1</b> of 50</p><table><tr><th>Depot</th><td>Dunster</td></tr></table>
<p><a href="tell?followed">Next</a></p><form action="tell"><label for="name">Name</label><input id="name" name="name">
<label for="size">Size</label><select id="size" name="size"><option>Small</option><option>Large</option></select>
<label><input type="checkbox" name="gift"> Gift</label><label><input type="checkbox" name="fast" disabled> Express</label>
<button>Go</button></form>`

const PRESSED = [
  { role: 'link', name: 'Next' },
  { role: 'button', name: 'Go' },
]
const SELECT = { role: 'combobox', name: 'Size' }
const FILLED = [{ role: 'textbox', name: 'Name' }, SELECT, { role: 'checkbox', name: 'Gift' }]

const flag = z.boolean().optional()
const words = z.string().optional()
const snapshotSchema = z.object({
  url: words,
  nodes: z.array(
    z.object({
      role: z.string(),
      name: z.string(),
      depth: z.number().nonnegative(),
      ref: words,
      value: words,
      url: words,
      checked: flag,
      disabled: flag,
      selected: flag,
      control: z.enum(['select', 'file']).optional(),
    }),
  ),
})

export interface Breach {
  problem: string
  fix: string
}

/** Where a dialect's reading of `CONTRACT_HTML` falls short of what `PageNode` asks, for the verbs that it has. */
export function breachesOf(snapshot: Snapshot, verbs: Pick<Verbs, 'click' | 'fill'>): Breach[] {
  const [issue] = snapshotSchema.safeParse(snapshot).error?.issues ?? []
  if (issue)
    return [{ problem: `${issue.path.join('.')}: ${issue.message}`, fix: 'Return { nodes: [{ role, name, depth }] }' }]
  const view = new View(snapshot)
  const breaches: Breach[] = []
  const need = (holds: unknown, problem: string, fix: string): void => {
    if (!holds) breaches.push({ problem, fix })
  }
  const needHandles = (queries: Query[]): void => {
    for (const query of queries) {
      const what = `${String(query.role)} "${String(query.name)}"`
      const node = view.seek(query)
      need(
        node?.ref,
        node ? `the ${what} has no ref` : `no ${what}`,
        'Give each control its role, its label as name, and a ref',
      )
    }
  }

  need(view.shows('Page 1 of 50'), 'no text "Page 1 of 50"', "Return all of the page's text, in reading order")
  need(view.shows(/Depot[ :|]* Dunster/), 'no "Depot" followed by "Dunster"', "Return a table's cells row by row")
  for (const role of new Set(view.nodes.map((node) => node.role))) {
    const meant = roleOfWord(role)
    need(!isLookedFor(meant) || meant === role, `the role "${role}"`, `Return it as "${meant}"`)
  }
  if (verbs.click) needHandles(PRESSED)
  if (verbs.fill) {
    needHandles(FILLED)
    const select = view.seek(SELECT)
    const isKnown =
      !select || select.control === 'select' || select.role === 'listbox' || view.optionsOf(select).length > 0
    need(isKnown, 'the select "Size" looks like a text box', "Give it option nodes below it, or control: 'select'")
  }
  const disabled = view.seek({ role: 'checkbox', name: 'Express' })
  need(
    disabled?.disabled,
    'no disabled checkbox "Express"',
    'Set disabled, or tasks that ask for a disabled control are lost',
  )
  return breaches
}

/** Any other role only groups its nodes, so its spelling does not matter. */
function isLookedFor(role: string | undefined): boolean {
  return role !== undefined && /^(?:link|button|img|textbox|combobox|checkbox|radio|option)$/.test(role)
}
