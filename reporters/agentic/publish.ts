import { agenticPlanSchema, armTitle, BASELINE } from '../../specs/agentic/plan-schema.ts'
import { planCounter } from '../../setup/evidence/plan-tokens.ts'
import type { Publication, PublishInput } from '../publisher.ts'
import { runHeader } from '../run-header.ts'
import { plural } from '../terminal.ts'
import { agenticDocument } from './document.ts'
import { rowsOf } from './rows.ts'
import type { AgenticDocument } from './schema.ts'
import { agenticTable } from './table.ts'

export function publish(input: PublishInput): Publication {
  const plan = agenticPlanSchema.parse(input.run.plan.details)
  const rows = rowsOf(plan, input.cells)
  const document = agenticDocument(plan, runHeader(input), rows, planCounter(input.run.plan.tokens_before_redaction))
  const planned = new Set(plan.blocks.flatMap(({ arms }) => arms.map(({ stack }) => stack)))
  return {
    files: { 'agentic.json': document },
    text: agenticTable(document),
    invalid: reasonsToDistrust(document, planned),
    failures: rows.filter(({ task, record }) => task !== BASELINE && !record?.correct).length,
  }
}

function reasonsToDistrust({ harness, stacks }: AgenticDocument, planned: Set<string | null>): string[] {
  const [error] = harness.harness_errors
  const [mismatch] = harness.prompt_mismatches
  const leftOut = stacks.filter(({ id, configured }) => configured && !planned.has(id))
  return [
    ...(error
      ? [
          `${plural(harness.harness_errors.length, 'harness error')}, first in ${error.task} · ${armTitle(error)}: ${error.detail}. --resume measures those cells again.`,
        ]
      : []),
    ...(mismatch
      ? [
          `${plural(harness.prompt_mismatches.length, 'cell')} got another prompt than the rest, first ${mismatch.task} · ${armTitle(mismatch)}.`,
        ]
      : []),
    ...leftOut.map(({ id, reason }) => {
      const why = reason ?? harness.skipped_arms.find(({ stack }) => stack === id)?.reason ?? 'no task was left for it'
      return `You asked for the stack ${id}, and it was skipped: ${why}.`
    }),
  ]
}
