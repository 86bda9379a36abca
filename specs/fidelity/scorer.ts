import { findingsOf } from '../../reporters/fidelity/findings.ts'
import { type ProbeRecord, probeRecordSchema } from '../../reporters/fidelity/schema.ts'
import type { PlannedCell, Scorer } from '../run/suite.ts'
import { type FidelityPlan, fidelityPlanSchema, type FidelityProbe, probeCell, REFERENCE } from './plan-schema.ts'
import { scoreProbe, scoreReference } from './scoring/score.ts'

export interface FidelityCell extends PlannedCell {
  /** Null for the reference. */
  asked: { stack: string; probe: FidelityProbe } | null
}

export const scorer: Scorer<FidelityPlan, FidelityCell, ProbeRecord> = {
  planSchema: fidelityPlanSchema,
  resultSchema: probeRecordSchema,
  cells: ({ stacks, probes }) => [
    { id: REFERENCE, title: REFERENCE, asked: null },
    ...stacks.flatMap(({ id: stack }) =>
      probes.map((probe) => ({
        id: probeCell(stack, probe),
        heading: stack,
        title: probe.id,
        asked: { stack, probe },
      })),
    ),
  ],
  score(evidence, { plan, cell: { asked }, countTokens, scoring }) {
    const yardsticks = { countTokens, limits: plan.result_limits }
    return asked
      ? scoreProbe(asked.probe, evidence, yardsticks, scoring)
      : scoreReference(plan.probes, evidence, yardsticks)
  },
  verdict: (result) => result.error ?? (findingsOf(result).join('; ') || result.action?.verdict || undefined),
}
