import { existsSync, mkdirSync, readdirSync, rmdirSync } from 'node:fs'
import { join } from 'node:path'
import { hides } from '../../setup/base/secrets.ts'
import { listed, UsageError } from '../../setup/base/usage-error.ts'
import { lastAttempt } from '../../setup/evidence/cell-folder.ts'
import { differences, showValue } from '../../setup/evidence/differences.ts'
import { type Draft, findRun, latestRunId, ownBlocks, type RunFolder } from '../../setup/evidence/run-folder.ts'

/**
 * Nothing if wirebench had begun in this folder, and was stopped before the suite had a plan. Any other folder without a
 * run is an error, as it is likely to be the wrong one.
 */
export function runToResume(suite: string, outputDir: string, log: (line: string) => void): RunFolder | undefined {
  if (latestRunId(outputDir, suite) || !existsSync(join(outputDir, 'runs'))) return findRun(outputDir, suite, 'latest')
  log(`No ${suite} run got as far as its plan in ${outputDir}, so this one starts from the beginning.`)
  return undefined
}

/** Leaves an empty `runs` folder if the process is stopped while it plans, and none if the plan is refused. */
export async function whileBegun<Value>(outputDir: string, plan: () => Promise<Value>): Promise<Value> {
  const runs = join(outputDir, 'runs')
  const created = mkdirSync(runs, { recursive: true })
  try {
    return await plan()
  } catch (error) {
    if (created && readdirSync(runs).length === 0) rmdirSync(runs)
    throw error
  }
}

export function refuseChanges({ plan }: RunFolder, config: Draft['config'], shard: string | null): void {
  // Versions of wirebench differ in what they take for a secret, which is no change of the config.
  const changes = differences({ ...plan.config, shard: plan.shard }, { ...config, shard })
    .filter(({ before, after }) => !hides(before, after) && !hides(after, before))
    .map(({ path, before, after }) => `${path} was ${showValue(before)}, and is now ${showValue(after)}`)
  if (changes.length === 0) return
  throw new UsageError(
    `Run ${plan.run_id} cannot be resumed, because its config has changed:\n${listed(changes)}\n` +
      'Give the flags and settings that the run had, or leave out --resume to measure afresh.',
  )
}

export function describeResume({ dir, plan }: RunFolder): string {
  const cells = ownBlocks(plan.blocks, plan.shard).flat()
  const stored = cells.filter((cell) => lastAttempt(dir, cell) > 0).length
  const head = `Resuming ${plan.run_id}, which holds ${stored} of ${cells.length} cells.`
  return stored < cells.length
    ? head
    : `${head} Only harness errors and damaged cells are measured again. For new figures, leave out --resume.`
}
