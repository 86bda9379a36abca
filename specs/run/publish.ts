import { join } from 'node:path'
import { collectGarbage } from '../../setup/base/collect-garbage.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import { writeAllAtomically } from '../../setup/evidence/atomic-write.ts'
import { ownBlocks, readRun } from '../../setup/evidence/run-folder.ts'
import type { CellReport, Publication } from '../../reporters/publisher.ts'
import { describeProblem } from '../../reporters/published.ts'
import type { CellOutcome, RunContext } from './context.ts'
import type { Suite } from './suite.ts'
import { paint, plain } from '../../reporters/terminal.ts'

export interface SuiteResult extends Omit<Publication, 'files'> {
  context: RunContext
  cellCount: number
  /** The paths that were written, within `context.publishTo`. */
  published: string[]
  /** What became of the report and the upload, for the terminal. */
  afterword: string[]
  uploadFailed?: boolean
}

/** Writes what a suite makes of its cells' records. A cell with no outcome was not run. */
export async function publishSuite(suite: Suite, context: RunContext, outcomes: CellOutcome[]): Promise<SuiteResult> {
  const { outputDir, scoring } = context
  const run = readRun(context.runDir)
  const byCell = new Map(outcomes.map((outcome) => [outcome.cell, outcome]))
  const inOrder = ownBlocks(run.plan.blocks, run.plan.shard)
    .flat()
    .map((cell) => byCell.get(cell) ?? { cell })
  const cells = inOrder.map(reportOf)
  const { publish } = await suite.publisher()
  const { files, ...publication } = await (async () => publish({ run, cells, outputDir, scoring }))().catch(
    (error: unknown): Publication => ({
      files: {},
      text: '',
      failures: 0,
      invalid: [`${run.dir} cannot be published: ${describeProblem(error)}.`],
    }),
  )

  const invalid = [
    ...inOrder.flatMap(({ source, error }) => (source === 'damaged' ? `Damaged evidence: ${error}.` : [])),
    ...shortfall(cells, inOrder, { context, filtered: run.plan.scratch || (context.replay && !context.publishTo) }),
    ...publication.invalid,
  ]
  const result = { ...publication, invalid, context, cellCount: cells.length, published: [], afterword: [] }
  const { publishTo } = context
  if (!publishTo) return result
  await collectGarbage(cells.length)
  try {
    writeAllAtomically(
      Object.fromEntries(Object.entries(files).map(([path, content]) => [join(publishTo, path), serialise(content)])),
    )
    return { ...result, published: Object.keys(files) }
  } catch (error) {
    const fix = `The evidence is safe. Mend that, then publish with --replay ${run.plan.run_id}.`
    return { ...result, invalid: [...invalid, `Could not write to ${publishTo}: ${messageOf(error)}. ${fix}`] }
  }
}

export function describeResult({
  text,
  invalid,
  gateFailures = [],
  context,
  published,
  afterword,
}: SuiteResult): string {
  const { publishTo, replay, runDir } = context
  const [main] = published
  const lines = [
    text,
    ...invalid.map((reason) => paint('red', `Not valid: ${plain(reason)}`)),
    ...gateFailures.map((reason) => paint('red', `Gate failed: ${plain(reason)}`)),
    ...(publishTo && main ? [`Wrote ${join(publishTo, main)}`] : []),
    ...(!publishTo && !replay
      ? [`This was a scratch run, so nothing was published. Its evidence is in ${runDir}`]
      : []),
    ...afterword,
  ]
  return `\n${lines.join('\n')}\n`
}

function reportOf({ cell, record, source, error }: CellOutcome): CellReport {
  const isFault = record === undefined && source !== 'missing' && source !== 'damaged'
  return { id: cell, record, error: isFault ? (error ?? null) : null }
}

function shortfall(
  cells: CellReport[],
  outcomes: CellOutcome[],
  { context, filtered }: { context: RunContext; filtered: boolean },
): string[] {
  if (cells.length === 0) return ['Nothing ran.']
  const faults = cells.filter(({ error }) => error !== null)
  const absent = cells.filter(({ record, error }) => record === undefined && error === null)
  const stopped = outcomes.find((outcome) => outcome.stopped)?.stopped
  const reasons = faults.slice(0, 3).map(({ id, error }) => `${id} ended with no verdict: ${error}`)
  if (absent.length > 0 && !filtered) {
    const cause = stopped ? `The run stopped: ${stopped}. ` : ''
    reasons.push(
      `${cause}${absent.length} of ${cells.length} cells have no evidence. To finish them, run "wirebench ${context.suite} --resume" with the run's other flags.`,
    )
  }
  return reasons
}

function serialise(content: string | Uint8Array | object): string | Uint8Array {
  return typeof content === 'string' || content instanceof Uint8Array
    ? content
    : `${JSON.stringify(content, null, 1)}\n`
}
