import type { ArmTimings, Comparison } from '../schema.ts'
import { duration } from '../../terminal.ts'
import type { Panel, Figure } from '../../report/panels.ts'
import { amount, faults, notMeasured, sampled } from '../../report/figures.ts'
import { clip } from '../../report/wording.ts'

export function comparisonBlocks(comparison: Comparison, ofStacks: boolean): Panel[] {
  const { label, phases, noise } = comparison
  const arms = [...comparison.arms, ...(noise ? [noise.twin] : [])]
  const distributions = [startPhase(comparison), ofStacks ? 'agent_round' : 'full_cycle'].flatMap((phase): Panel[] => {
    const series = arms.flatMap(({ id, raw_ms }) => sampled(id, raw_ms[phase] ?? [], ofStacks ? id : undefined))
    const title = `${label}: ${phase.replaceAll('_', ' ')}`
    return series.length > 0 ? [{ kind: 'distribution', title, note: '', unit: 'ms', series }] : []
  })
  const failures = ({ errors, completed, failures: [first] }: ArmTimings): Figure =>
    faults(errors, errors + completed, first && clip(first.error, 200))
  return [
    ...distributions,
    {
      kind: 'table',
      title: `${label}: every phase`,
      note: `Medians, with 95% intervals from six iterations on.${noise ? ` ${noise.twin.id} is ${noise.arm} entered again: the gap between them is noise.` : ''}`,
      head: ['Phase', ...arms.map(({ id }) => id)],
      rows: [
        ...phases.map((phase) => [{ text: phase.replaceAll('_', ' ') }, ...arms.map((arm) => timing(arm, phase))]),
        [{ text: 'failed iterations' }, ...arms.map(failures)],
      ],
    },
  ]
}

export function startPhase({ phases }: Comparison): string {
  return phases.includes('cold_start') ? 'cold_start' : (phases[0] ?? '')
}

export function timing({ phases, not_measured }: ArmTimings, phase: string): Figure {
  const stats = phases[phase]
  if (!stats) return notMeasured(not_measured[phase] ?? null)
  const { median, median_interval: interval } = stats
  return amount(median, 'ms', interval ? `${duration(interval.low)} to ${duration(interval.high)}` : `n = ${stats.n}`)
}
