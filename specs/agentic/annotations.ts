import type { TestContext } from 'vitest'
import { duration } from '../../reporters/terminal.ts'
import { annotateCalls } from '../run/annotate-calls.ts'
import type { Scored } from './scoring/score.ts'

/** Tells a cell's story in Vitest's UI. Line breaks in a message collapse there, so each step is an annotation. */
export async function annotateCell(context: TestContext, { record, stored, turns, events }: Scored): Promise<void> {
  const { annotate } = context
  for (const { rule, held, got } of record.rules)
    await annotate(`${held ? 'Held' : 'Failed'}: ${rule}. Got: ${got}`, held ? 'rule' : 'error')

  await annotateCalls(
    context,
    stored,
    record.steps.map((step) => step.result_tokens ?? 0),
  )

  for (const [index, { t, end, reply }] of turns.entries()) {
    const move = reply.error ?? (reply.calls.map(({ name }) => name).join(', ') || 'no call')
    await annotate(`Turn ${index + 1}, ${duration(end - t)}: ${move}. ${reply.text.slice(0, 300)}`, 'model')
  }
  if (record.truncated_results)
    await annotate(`Results that the agent cut before the model saw them: ${record.truncated_results}`, 'warning')

  const pages = events.flatMap((event) => (event.kind === 'request' && !event.path.includes('/media/') ? [event] : []))
  await annotate(
    `Requests: ${pages.map(({ method, path, status }) => `${method} ${path} ${status}`).join(', ') || 'none'}`,
    'site',
  )
  for (const { kind, name, fields, reason } of record.site.actions) {
    await annotate([kind, name, fields && JSON.stringify(fields), reason].filter(Boolean).join(' '), 'site')
  }
  await annotate(record.answer ?? 'There was no reply.', 'reply')
  await annotate(record.evidence, 'evidence')
}
