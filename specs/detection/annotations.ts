import type { TestContext } from 'vitest'
import type { DetectorResult } from '../../reporters/detection/schema.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import { annotateCalls } from '../run/annotate-calls.ts'
import { SCREENSHOT } from './evidence.ts'

export async function annotateFindings(
  context: TestContext,
  result: DetectorResult,
  stored: StoredCell,
): Promise<void> {
  const { findings, stable, changed, evidence } = result
  for (const [name, value] of Object.entries(findings ?? {}))
    await context.annotate(`${name}: ${String(value)}`, 'finding')
  if (stable !== null)
    await context.annotate(`At a second launch: ${changed.join(', ') || 'no hash'} changed`, 'finding')
  const body = stored.bytes(SCREENSHOT)?.toString('base64')
  if (body) await context.annotate('Screenshot', 'image', { contentType: 'image/webp', body })
  await annotateCalls(context, stored)
  await context.annotate(evidence, 'evidence')
}
