import { type FidelityPlan, fidelityPlanSchema, exerciseCell, REFERENCE } from '../../specs/fidelity/plan-schema.ts'
import { TOKENIZER } from '../../setup/evidence/tokens.ts'
import { provenanceOf } from '../provenance.ts'
import type { Publish } from '../publisher.ts'
import { runHeader, stamp } from '../run-header.ts'
import { isUnprobed } from './harness-errors.ts'
import { type FidelityDocument, fidelitySchema, type ExerciseRecord, exerciseRecordSchema } from './schema.ts'
import { fidelityTable } from './table.ts'

export const publish: Publish = (input) => {
  const plan = fidelityPlanSchema.parse(input.run.plan.details)
  const records = new Map(input.cells.map(({ id, record }) => [id, exerciseRecordSchema.optional().parse(record)]))
  const document = fidelitySchema.parse({
    ...stamp(),
    harness: { ...runHeader(input), tokenizer: TOKENIZER },
    result_limits: plan.result_limits,
    forms_left_out: plan.forms_left_out,
    stacks: plan.stacks.map((stack) => stackOf(stack, plan, records)),
  })
  const referenceError = records.get(REFERENCE)?.error
  return {
    files: { 'fidelity.json': document },
    text: fidelityTable(document),
    invalid: [
      ...(referenceError ? [`The reference failed: ${referenceError}.`] : []),
      ...document.stacks.flatMap(reasonToDistrust),
    ],
    failures: document.stacks.flatMap(({ probes }) => probes).filter(({ error }) => error !== null).length,
  }
}

function stackOf(
  { id, kind, version, skipped, reason, configured }: FidelityPlan['stacks'][number],
  plan: FidelityPlan,
  records: Map<string, ExerciseRecord | undefined>,
): FidelityDocument['stacks'][number] {
  const own = plan.probes.flatMap((probe) => {
    const record = records.get(exerciseCell(id, probe))
    return record ? [{ ...record, id: probe.id }] : []
  })
  const reference = skipped ? [] : (records.get(REFERENCE)?.observations ?? [])
  const observations = [...own.flatMap((record) => record.observations ?? []), ...reference]
  return {
    id,
    kind,
    version,
    ...provenanceOf(id, plan.stacks),
    skipped,
    reason,
    configured,
    observations: [...Map.groupBy(observations, ({ page }) => page).values()].flat(),
    late_content_ms: own.find((record) => record.late_content_ms)?.late_content_ms ?? null,
    hidden_text: own.flatMap((record) => record.hidden_text ?? []),
    actions: own.flatMap((record) => record.action ?? []),
    isolation: own.find((record) => record.isolation)?.isolation ?? null,
    practice_fields: plan.forms_left_out ? own.flatMap((record) => record.fields ?? []) : null,
    probes: own.map((record) => ({ id: record.id, error: record.error, evidence: record.evidence })),
  }
}

function reasonToDistrust(stack: FidelityDocument['stacks'][number]): string[] {
  const { id, skipped, configured, reason, probes } = stack
  if (skipped) return configured ? [`You asked for the stack ${id}, and it was skipped: ${reason}.`] : []
  return isUnprobed(stack) ? [`No probe of ${id} could be carried out. The first: ${probes[0]?.error}`] : []
}
