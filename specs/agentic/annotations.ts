import type { TestContext } from 'vitest'
import type { SiteEvent } from '../../fixtures/site.ts'
import type { RunDetail } from '../../reporters/agentic/record.ts'
import { duration } from '../../reporters/terminal.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import { readRecord, type RecordLine } from '../../setup/witnesses/gateway/record.ts'
import { annotateCalls } from '../run/annotate-calls.ts'

/** Tells a cell's story in Vitest's UI. Line breaks in a message collapse there, so each step is an annotation. */
export async function annotateCell(context: TestContext, record: RunDetail, stored: StoredCell): Promise<void> {
  const turns = readRecord(stored.lines<RecordLine>('gateway.jsonl'))
  const events = stored.lines<SiteEvent>('site.jsonl')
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
