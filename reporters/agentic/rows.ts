import { type AgenticPlan, type Arm, cellsOf } from '../../specs/agentic/plan-schema.ts'
import type { CellReport } from '../publisher.ts'
import type { RunDetail } from './record.ts'

/** A cell that was run: its place in the matrix, and its record unless its test ended with no verdict. */
export interface Row extends Arm {
  task: string
  run: number
  scripted: boolean
  record: RunDetail | undefined
  error: string | null
}

/** In a fixed order: by agent, model, stack, task and run, whatever order the cells ran in. */
export function rowsOf(plan: AgenticPlan, reports: CellReport[]): Row[] {
  const byId = new Map(reports.map((report) => [report.id, report]))
  const rows = plan.blocks.flatMap(cellsOf).flatMap(({ id, agent, model, stack, block: { task, run } }) => {
    const { record, error = null } = byId.get(id) ?? {}
    if (record === undefined && error === null) return []
    const player = plan.players.findIndex((candidate) => candidate.agent === agent && candidate.model === model)
    // The test checked the record against its schema before it put it on its meta.
    const row = {
      agent,
      model,
      stack,
      task,
      run,
      scripted: plan.players[player]?.scripted ?? false,
      record: record as RunDetail | undefined,
      error,
    }
    return [{ row, player, stack: plan.stacks.findIndex((candidate) => candidate.id === stack) }]
  })
  return rows.sort((a, b) => a.player - b.player || a.stack - b.stack).map(({ row }) => row)
}

/** What stands where a stack's name would. */
export function stackTitle({ stack }: Pick<Arm, 'stack'>): string {
  return stack ?? 'own browser'
}

export function playerTitle({ agent, model }: Pick<Arm, 'agent' | 'model'>): string {
  return model === null ? agent : `${agent} · ${model}`
}

export function recordsOf(rows: Row[]): RunDetail[] {
  return rows.flatMap(({ record }) => record ?? [])
}

/** Groups rows, keeping their order. Each group comes with its first row, which stands for what they share. */
export function groupRows(rows: Row[], keyOf: (row: Row) => unknown): [first: Row, rows: Row[]][] {
  const groups = Map.groupBy(rows, (row) => JSON.stringify(keyOf(row))).values()
  return [...groups].flatMap((group) => (group[0] ? [[group[0], group]] : []))
}
