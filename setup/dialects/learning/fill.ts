import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import type { Snapshot } from '../../../fixtures/playbook/view.ts'
import type { FieldEntry } from '../dialect.ts'
import { lackOf } from './blame.ts'
import type { Line } from './line.ts'
import { fillIn, type Slots } from './slots.ts'
import type { Move } from './spec.ts'

/** Fills fields in their order, with one call for each run of them that the server's batch tool can take. */
export async function fill(line: Line, entries: FieldEntry[]): Promise<Snapshot | undefined> {
  const { fillForm } = line.spec.moves
  const kindIn = (entry: FieldEntry | undefined): string | undefined => entry && fillForm?.kinds?.[kindOf(entry)]
  let page: Snapshot | undefined
  let fields: unknown[] = []
  for (const [index, entry] of entries.entries()) {
    const kind = kindIn(entry)
    if (!fillForm || !kind) {
      page = await fillOne(line, entry)
      continue
    }
    fields.push(fillIn(fillForm.field ?? {}, { ...slotsOf(line, entry), kind }))
    if (kindIn(entries[index + 1])) continue
    page = await line.act(fillForm, { fields })
    fields = []
  }
  return page
}

async function fillOne(line: Line, entry: FieldEntry): Promise<Snapshot | undefined> {
  const { node, value, isSelect } = entry
  const move: Move = value === true ? 'check' : value === false ? 'uncheck' : isSelect ? 'select' : 'fill'
  const binding = line.spec.moves[move]
  if (!binding) throw lackOf(line.spec, move)
  if (binding.toggles && (node.checked ?? false) === value) return undefined
  if (binding.appends && node.value) throw lackOf(line.spec, 'fill', 'replace what a field holds')
  const slots = slotsOf(line, entry)
  if (slots.option === undefined && JSON.stringify(binding.steps).includes('{option'))
    throw new Stuck(`the page shows no option ${value}`, { wanted: String(value) })
  return line.act(binding, slots)
}

function slotsOf(line: Line, { node, value, option }: FieldEntry): Slots {
  return {
    ...line.at(node),
    text: value,
    yes: value,
    value: option?.value ?? value,
    option: option?.ref && line.at(option).target,
  }
}

function kindOf({ node, value, isSelect }: FieldEntry): string {
  if (isSelect) return 'combobox'
  if (node.role === 'radio' || node.role === 'slider') return node.role
  return typeof value === 'boolean' ? 'checkbox' : 'textbox'
}
