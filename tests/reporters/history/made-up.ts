import { addEntry, entryFor } from '../../../reporters/history/store.ts'
import { agentic } from '../../../specs/agentic/suite.ts'
import { cellsOn, publishCells } from '../agentic/made-up.ts'

let runs = 0

/**
 * Publishes a made-up run of one stack in a folder, and adds its entry. Each is a minute after the last. Tasks come in two
 * sets, by turns, and every third needs frames.
 */
export async function measure(workspace, stack, version, options = {}) {
  const { tasks = 12, fieldsOf, probe, scoring, change, output = 'output' } = options
  const started_at = new Date(Date.UTC(2026, 0, 1, 0, ++runs)).toISOString()
  const { document } = publishCells(cellsOn(stack, tasks, fieldsOf), {
    run_id: `${started_at.replaceAll(/[-:.]/g, '')}-agentic-abcd`,
    probes: { [stack]: { version, ...probe } },
    scoring,
  })
  document.harness.started_at = started_at
  for (const [index, task] of document.tasks.entries())
    Object.assign(task, {
      set: index % 2 ? 'forms' : 'core',
      abilities: index % 3 ? [] : ['frames'],
      task_sha256: `task of ${task.id}`,
      script_sha256: `script of ${task.id}`,
    })
  change?.(document)
  workspace.write(`${output}/agentic.json`, JSON.stringify(document))
  const stored = await entryFor(agentic, workspace.path(output))
  addEntry(workspace.path(output), stored)
  return stored
}

export const failing = (count, rest) => (task) => (task < count ? { ...rest, outcome: 'wrong' } : rest)

/** Tasks differ in cost, and `factor` scales them all, give or take 1%. */
export const costing = (factor, rest) => (task) => ({
  ...rest,
  tokens: Math.round((1000 + task * 100) * factor * (1 + Math.sin(task * factor * 977) / 100)),
})

export const onOtherMachine = ({ harness }) => (harness.machine = { ...harness.machine, id: 'other' })
