import { faults, list, notMeasured } from '../report/figures.ts'
import type { Panel } from '../report/panels.ts'
import { count, plain, table } from '../terminal.ts'
import { describeFalseClaim } from './findings.ts'
import type { FidelityDocument, FieldResult } from './schema.ts'

/** Nothing unless practice forms were asked for. */
export function practicePanels({ stacks, forms_left_out }: FidelityDocument): Panel[] {
  if (!forms_left_out) return []
  const running = stacks
    .filter(({ skipped }) => !skipped)
    .map(({ id, practice_fields }) => ({ id, fields: practice_fields ?? [] }))
  const rows = running.map(({ id, fields }) => {
    const sum = (wanted: FieldResult['outcome']): number => fields.filter(({ outcome }) => outcome === wanted).length
    const judged = fields.length - sum(null)
    return [
      { text: id },
      ...(['ok', 'flagged', null] as const).map((outcome) => ({ text: count(sum(outcome)), value: sum(outcome) })),
      judged > 0 ? faults(sum('false_claim'), judged) : notMeasured('no field was judged'),
    ]
  })
  const remarks = running.flatMap(({ id, fields }) =>
    fields.flatMap((field) => {
      if (field.outcome === 'false_claim') return `${id} on ${field.form} ${describeFalseClaim(field)}.`
      return field.reason ? `${id} on ${field.form} is not judged: ${field.reason}.` : []
    }),
  )
  return [
    {
      kind: 'table',
      title: 'Practice forms',
      note: 'Each field is read back from the page. Flagged: it lacks the value, and the stack said so. Some cannot take their value.',
      head: ['Stack', 'Fields ok', 'Flagged', 'Not judged', 'False claims'],
      rows,
    },
    ...list('Notes on the practice forms', [
      ...new Set(remarks),
      ...forms_left_out.map(({ url, reason }) => `${url} is left out: ${reason}.`),
    ]),
  ]
}

export function practiceText(document: FidelityDocument): string {
  return practicePanels(document)
    .flatMap((panel) => {
      if (panel.kind !== 'table') return panel.kind === 'list' ? panel.items.map(plain) : []
      return table(
        panel.head.with(0, panel.title),
        panel.rows.map((row) => row.map(({ text }) => text)),
      )
    })
    .join('\n')
}
