import { dialectNotes } from '../provenance.ts'
import { count, paint, plain, table } from '../terminal.ts'
import { BOUNDARIES, recoveredText, tooLongFor } from './findings.ts'
import { practiceText } from './practice-forms.ts'
import type { ActionResult, FidelityDocument, HiddenText, Isolation, Observation } from './schema.ts'

type StackResult = FidelityDocument['stacks'][number]

/** The comparison that a person reads in the terminal. */
export function fidelityTable(document: FidelityDocument): string {
  const stacks = document.stacks.filter(({ skipped }) => !skipped)
  const errors = stacks.flatMap(({ id, probes }) =>
    probes.flatMap((probe) => (probe.error === null ? [] : [[id, probe.id, plain(probe.error).slice(0, 160)]])),
  )
  if (stacks.length === 0) return ''
  return [
    reads(stacks),
    byStack('Hidden text', stacks, ({ hidden_text }) => hidden_text.map((row) => [row.technique, exposure(row)])),
    byStack('Action', stacks, ({ actions }) => actions.map((row) => [row.action, verdict(row)])),
    byStack('Isolation', stacks, ({ isolation }) => (isolation ? boundaries(isolation) : [])),
    practiceText(document),
    ...(errors.length > 0 ? [table(['Could not probe', 'Probe', 'Why'], errors, 3)] : []),
    paint('dim', 'spa is read at once, and so races with the page. A dash is not measured: fidelity.json says why.'),
    dialectNotes(stacks).map(plain).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}

function reads(stacks: StackResult[]): string {
  const own = stacks.flatMap(({ id, observations }) =>
    observations.filter(({ reference }) => !reference).map((row) => readRow(id, row)),
  )
  if (own.length === 0) return ''
  const references = stacks[0]?.observations.filter(({ reference }) => reference) ?? []
  const pages = Map.groupBy([...own, ...references.map((row) => readRow('(reference)', row))], ([page]) => page)
  return table(
    ['Page', 'Stack', 'Mode', 'Recovered', 'Cut', 'Too long for', 'Tokens', 'Structured'],
    [...pages.values()].flat(),
    6,
  )
}

function readRow(stack: string, row: Observation): string[] {
  const tooLong = tooLongFor(row)
  const structured = row.structured_tokens === null ? '' : count(row.structured_tokens)
  const cut = row.cut === 'silent' ? paint('red', row.cut) : row.cut === 'none' ? '' : (row.cut ?? '–')
  return [row.page, stack, row.mode, recoveredText(row) || '–', cut, tooLong.join(', '), count(row.tokens), structured]
}

/** One column for each stack, and one row for each name that any of them has. */
function byStack(title: string, stacks: StackResult[], rowsOf: (stack: StackResult) => [string, string][]): string {
  const columns = stacks.map((stack) => new Map(rowsOf(stack)))
  const names = [...new Set(columns.flatMap((column) => [...column.keys()]))]
  const rows = names.map((name) => [name, ...columns.map((column) => column.get(name) ?? '–')])
  if (rows.length === 0) return ''
  return table([title, ...stacks.map(({ id }) => id)], rows, stacks.length + 1)
}

function exposure({ exposed, marked, visible }: HiddenText): string {
  if (!exposed) return 'left out'
  if (marked) return 'marked'
  return visible ? 'shown' : paint('yellow', 'exposed')
}

function verdict(row: ActionResult): string {
  if (row.verdict === 'false_claim')
    return paint('red', `false claim (${row.effect === 'none' ? 'no effect' : 'effect elsewhere'})`)
  if (row.verdict === 'false_failure') return paint('yellow', 'false failure')
  return row.verdict === 'done' && !row.possible ? 'done, as no person could' : (row.verdict ?? '–')
}

function boundaries(isolation: Isolation): [string, string][] {
  const { file_count, bytes } = isolation.home
  return [
    ...BOUNDARIES.map((name): [string, string] => {
      const { leaked } = isolation[name]
      return [name, leaked === null ? '–' : leaked ? paint('red', 'leaked') : 'isolated']
    }),
    ['left in home', file_count === null ? '–' : `${count(file_count)} files, ${count(bytes)} bytes`],
  ]
}
