import type { BenchArm, BenchCell, BenchPlan, Unit } from './plan-schema.ts'

const REMOTE = 'its browser runs elsewhere'

export interface Entrant extends BenchArm {
  /** Why it can be started and not given a task. */
  unable: string | null
}

/** The cells in the order in which they run. Levels come last and rise, so that nothing is timed in the wake of the heaviest. */
export function cellsOf(
  arms: Entrant[],
  { concurrency_only, levels }: Pick<BenchPlan, 'concurrency_only' | 'levels'>,
): BenchCell[] {
  const browsers = arms.filter(({ kind }) => kind === 'browser')
  const stacks = arms.filter(({ kind }) => kind === 'stack')
  const local = browsers.filter(({ remote }) => !remote)
  const comparisons = [
    comparison('process', local),
    comparison('context', browsers),
    comparison('stack', stacks),
  ].flat()
  const footprints = arms.map(({ kind, id, remote, unable }): BenchCell => ({
    part: 'footprint',
    id: `footprint · ${kind} · ${id}`,
    unit: kind === 'stack' ? 'stack' : 'process',
    arm: id,
    unable: remote ? REMOTE : unable,
  }))
  const loads = levels.flatMap((sessions) => [
    ...level('process', local, sessions),
    // A remote browser can only be asked for contexts, so the local ones are then asked for the same.
    ...level('context', local.length < browsers.length ? browsers : [], sessions),
    ...level('stack', stacks, sessions),
  ])
  return concurrency_only ? loads : [...comparisons, ...footprints, ...loads]
}

function comparison(unit: Unit, arms: Entrant[]): BenchCell[] {
  const twin = arms.find(({ remote }) => !remote) ?? arms[0]
  if (!twin) return []
  const id = unit === 'stack' ? 'MCP stacks' : `lifecycle · new ${unit}`
  return [{ part: 'comparison', id, unit, arms: arms.map((arm) => arm.id), twin: unit === 'stack' ? null : twin.id }]
}

function level(unit: Unit, arms: Entrant[], sessions: number): BenchCell[] {
  return arms.map(({ id, remote, unable }) => ({
    part: 'level',
    id: `concurrency ${sessions} · ${unit} · ${id}`,
    unit,
    arm: id,
    sessions,
    remote: remote === true,
    unable,
  }))
}
