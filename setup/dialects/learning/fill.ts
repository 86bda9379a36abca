import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import type { Snapshot } from '../../../fixtures/playbook/view.ts'
import { dateKeys } from '../date-keys.ts'
import type { FieldEntry } from '../dialect.ts'
import { ToolFailure } from '../session.ts'
import { lackOf } from './blame.ts'
import { placeOf } from './frames.ts'
import type { Line } from './line.ts'
import { fillIn, type Slots } from './slots.ts'
import { type Binding, isAssisted, type Move } from './spec.ts'

/** Fills fields in their order, with one call for each run of them that the server's batch tool can take. */
export async function fill(line: Line, entries: FieldEntry[]): Promise<Snapshot | undefined> {
  const { fillForm } = line.spec.moves
  const kindIn = (entry: FieldEntry | undefined): string | undefined =>
    entry && !placeOf(entry.node).frame ? fillForm?.kinds?.[kindOf(entry)] : undefined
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
  const { node, value } = entry
  const move = moveFor(line, entry)
  const binding = line.spec.moves[move]
  if (!binding) throw lackOf(line.spec, move)
  const how = makeshiftIn(line, binding, entry)
  if (how) line.session.onMakeshift?.(`wirebench set "${node.name}" ${how}`)
  line.filled.add(node.ref)
  if (binding.toggles && (node.checked ?? false) === value) return undefined
  if (binding.appends && node.value) throw lackOf(line.spec, 'fill', 'replace what a field holds')
  const slots = slotsOf(line, entry)
  if (slots.option === undefined && JSON.stringify(binding.steps).includes('{option'))
    throw new Stuck(`the page shows no option ${value}`, { wanted: String(value) })
  return line.act(binding, slots).catch((error: unknown) => {
    if (!(error instanceof ToolFailure)) throw error
    // A tool for checkboxes may take only native ones.
    const { click } = line.spec.moves
    if (typeof value === 'boolean' && click && !binding.toggles && !/time(d )?out/i.test(error.text)) {
      line.session.onMakeshift?.(`wirebench set "${node.name}" by a click`)
      return (node.checked ?? false) === value ? undefined : line.act(click, slots)
    }
    // A server that takes an option's empty value for a missing one may know the option by its label.
    if (entry.option?.value !== '') throw error
    return line.act(binding, { ...slots, value })
  })
}

/** How a field was filled, if that may have gone wrong with no fault of the server's. */
function makeshiftIn({ spec, filled }: Line, binding: Binding, { node, option }: FieldEntry): string | undefined {
  if (binding.makeshift) return 'by typing keys into it'
  if (spec.address === 'text') return 'by its label, which another element may share'
  if (option?.value === undefined && JSON.stringify(binding.steps).includes('{value'))
    return "by an option's label, for want of its value"
  // Markup says how a field began, and not what it holds now.
  const showsState = !filled.has(node.ref) || spec.looks.read?.reader === 'aria' || isAssisted(spec)
  return (binding.toggles || binding.appends) && !showsState ? 'without knowing what it held' : undefined
}

function moveFor({ spec }: Line, { node, value, isSelect }: FieldEntry): Move {
  if (typeof value === 'boolean') return value ? 'check' : 'uncheck'
  if (isSelect) return 'select'
  const own = node.control === 'date' ? 'fillDate' : node.role === 'slider' ? 'fillSlider' : 'fill'
  return spec.moves[own] || spec.unlearned.includes(own) ? own : 'fill'
}

/** An ISO date or time in the order of an American browser's field. Anything else stays as it is. */
function keysOfDate(iso: string): string {
  const [, date, time] = /^(\d{4}-\d\d-\d\d)?T?(\d\d:\d\d)?$/.exec(iso) ?? []
  const parts = [...(date ? ['Month', 'Day', 'Year'] : []), ...(time ? ['Hours', 'Minutes', 'AM/PM'] : [])]
  const keys = dateKeys(
    iso,
    parts.map((name) => ({ role: 'spinbutton', name, depth: 0 })),
  )
  return keys.map((key) => (key === 'Tab' ? '\t' : key)).join('') || iso
}

function slotsOf(line: Line, { node, value, option }: FieldEntry): Slots {
  return {
    ...line.at(node),
    text: value,
    yes: value,
    dateKeys: keysOfDate(String(value)),
    value: option?.value ?? value,
    option: option?.ref && line.at(option).target,
  }
}

function kindOf({ node, value, isSelect }: FieldEntry): string {
  if (isSelect) return 'combobox'
  if (node.role === 'radio' || node.role === 'slider') return node.role
  return typeof value === 'boolean' ? 'checkbox' : 'textbox'
}
