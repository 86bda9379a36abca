import type { EngineResult } from '../../reporters/engines/schema.ts'
import { readCell } from '../../setup/evidence/cell-folder.ts'
import type { Measurer, MeasuringJob } from '../run/suite.ts'
import { measureCell } from './measure.ts'
import type { EngineCell, EnginesPlan } from './plan-schema.ts'
import { baselineFor } from './scorer.ts'
import { whyLeftOut } from './scoring/score.ts'

export function open({ plan, run, settings }: MeasuringJob<EnginesPlan>): Measurer<EngineCell, EngineResult[]> {
  return {
    async measure(cell, signal) {
      const baseline =
        cell.browser === plan.baseline ? undefined : baselineFor(cell, plan, (id) => readCell(run.dir, id))
      const wanted = (site: string): boolean => !baseline || whyLeftOut(baseline, site) === null
      return measureCell({ cell, plan, wanted }, settings, signal)
    },
  }
}
