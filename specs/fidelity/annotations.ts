import type { TestContext } from 'vitest'
import type { SiteEvent } from '../../fixtures/site.ts'
import { findingsOf, recoveredText } from '../../reporters/fidelity/findings.ts'
import type { ExerciseRecord } from '../../reporters/fidelity/schema.ts'
import { count } from '../../reporters/terminal.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import { annotateCalls } from '../run/annotate-calls.ts'

/** Shows a probe's findings in Vitest's UI, and below them the evidence: each call, and each report of the page. */
export async function annotateExercise(
  context: TestContext,
  record: ExerciseRecord,
  stored: StoredCell,
): Promise<void> {
  const { annotate } = context
  for (const finding of findingsOf(record)) await annotate(finding, 'warning')
  for (const observation of record.observations ?? []) {
    const { page, mode, tokens, reason } = observation
    await annotate(`${page} · ${mode}: ${reason ?? `${count(tokens)} tokens, ${recoveredText(observation)}`}`, 'read')
  }
  await annotateCalls(context, stored)
  for (const event of stored.lines<SiteEvent>('site.jsonl')) {
    if (event.kind === 'mark') await annotate(`${event.name}: ${JSON.stringify(event.detail)}`, 'site')
  }
  const files = record.isolation?.home.files.map(({ path }) => path) ?? []
  if (files.length > 0) {
    const body = files.join('\n')
    await annotate(`Left in its home: ${files.slice(0, 5).join(', ')}`, 'home', {
      contentType: 'text/plain',
      body,
      bodyEncoding: 'utf-8',
    })
  }
  await annotate(record.evidence, 'evidence')
}
