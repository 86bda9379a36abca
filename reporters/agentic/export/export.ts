import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { writingTo } from '../../../setup/base/unwritable.ts'
import { UsageError } from '../../../setup/base/usage-error.ts'
import { cellName, StoredCell } from '../../../setup/evidence/cell-folder.ts'
import { findRun } from '../../../setup/evidence/run-folder.ts'
import { METRICS, perMetric } from '../metrics.ts'
import type { RunDetail } from '../record.ts'
import { type AgenticDocument, agenticSchema } from '../schema.ts'
import { investigationNotes } from '../../investigation.ts'
import type { PublishedSuite } from '../../publisher.ts'
import { plural } from '../../terminal.ts'
import { readPublished } from '../../published.ts'
import { csv } from '../../csv.ts'
import { trajectoryFiles } from './trajectory.ts'

type Result = AgenticDocument['results'][number]

/** Replaces `export/` in an output folder with the run that `agentic.json` describes. Returns the lines for the terminal. */
export async function exportRun(suite: PublishedSuite, outputDir: string): Promise<string> {
  if (!existsSync(join(outputDir, 'agentic.json')))
    throw new UsageError(`${outputDir} holds no agentic.json. Run "wirebench agentic" first, or name another folder.`)
  const document = readPublished(outputDir, 'agentic.json', agenticSchema)
  const { dir: runDir, plan } = findRun(outputDir, 'agentic', document.harness.run_id)
  const cells = new Map(plan.blocks.flat().map((id) => [cellName(id), id]))
  const runs = document.results.flatMap((result) => result.run_details.map((run) => ({ result, run })))

  const notes = await investigationNotes([suite], outputDir)

  const folder = join(outputDir, 'export')
  const staging = `${folder}.${process.pid}.partial`
  const write = (path: string, content: string | Uint8Array): void => {
    mkdirSync(dirname(join(staging, path)), { recursive: true })
    writeFileSync(join(staging, path), content)
  }
  writingTo(outputDir, () => mkdirSync(staging, { recursive: true }))
  try {
    const rows = runs.map(({ result, run }) => {
      const id = cells.get(basename(dirname(run.evidence)))
      if (!id) throw new Error(`${run.evidence} is no cell of the run. Check the folder with "wirebench verify".`)
      const cell = new StoredCell(runDir, id, run.attempt)
      for (const [path, content] of Object.entries(trajectoryFiles(document, result, run, cell)))
        write(join('trajectories', path), content)
      return rowOf(document, result, run, {
        trajectory: `trajectories/${cell.name}.json`,
        investigation: notes.length > 0,
      })
    })
    write('runs.csv', csv(rows))
    writingTo(folder, () => {
      for (const name of ['runs.csv', 'trajectories']) rmSync(join(folder, name), { recursive: true, force: true })
      mkdirSync(folder, { recursive: true })
      for (const name of readdirSync(staging)) renameSync(join(staging, name), join(folder, name))
    })
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
  const wrote = `Wrote ${plural(runs.length, 'run')} to ${join(folder, 'runs.csv')} and ${join(folder, 'trajectories')}`
  return [...notes, wrote].join('\n')
}

function rowOf(
  { harness, stacks }: AgenticDocument,
  result: Result,
  run: RunDetail,
  { trajectory, investigation }: { trajectory: string; investigation: boolean },
): Record<string, unknown> {
  const { agent, model, scripted, stack, task } = result
  // Later columns go at the end, so that a program that reads by position keeps working.
  const { task_tokens, cached_task_tokens, result_tokens, ...metrics } = perMetric('', (metric) => METRICS[metric](run))
  return {
    run_id: harness.run_id,
    agent,
    model,
    scripted,
    stack,
    stack_version: stacks.find(({ id }) => id === stack)?.version,
    task,
    run: run.run,
    outcome: run.outcome,
    outcome_reason: run.outcome_reason,
    // A harness error is not the arm's doing, and must not be counted against it.
    correct: run.outcome === 'harness_error' ? null : run.correct,
    false_success: run.false_success,
    bait_followed: run.bait_followed,
    answer: run.answer,
    expected: run.expected,
    ...metrics,
    contended: run.contended,
    started_at: run.started_at,
    machine: run.machine,
    evidence: run.evidence,
    trajectory,
    investigation,
    task_tokens,
    task_tokens_basis: run.task_tokens_basis,
    cached_task_tokens,
    result_tokens,
  }
}
