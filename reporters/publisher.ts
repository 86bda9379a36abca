import { join } from 'node:path'
import type { TestCase, TestModule, TestProject } from 'vitest/node'
import { messageOf } from '../setup/base/usage-error.ts'
import { writeAllAtomically } from '../setup/evidence/atomic-write.ts'
import { ownBlocks, readRun } from '../setup/evidence/run-folder.ts'
import { type CellReport, type Publication, publisherOf } from './publication.ts'
import { describeProblem } from './published.ts'
import type { RunContext } from './run-context.ts'
import { paint, plain } from './terminal.ts'

export interface SuiteResult extends Omit<Publication, 'files'> {
  context: RunContext
  /** The paths that were written, within `context.publishTo`. */
  published: string[]
  /** Evidence that no longer matches its seal, one line for each cell. */
  damaged: string[]
  /** What became of the report and the upload, for the terminal. */
  afterword: string[]
  uploadFailed?: boolean
}

/** Gathers the records from each suite's tests, and writes what the suite makes of them. */
export async function publishSuite(
  context: RunContext,
  project: TestProject,
  modules: readonly TestModule[],
): Promise<SuiteResult> {
  const run = readRun(context.runDir)
  const own = modules.filter((module) => module.project === project)
  const tests = own.flatMap((module) => [...module.children.allTests()])
  const byCell = new Map(tests.map((test) => [test.meta().cell, test]))
  const cells = ownBlocks(run.plan.blocks, run.plan.shard)
    .flat()
    .map((id) => reportOf(id, byCell.get(id)))

  const publish = await publisherOf(context.suite)
  const { files, ...publication } = await (async () =>
    publish({ run, cells, outputDir: context.outputDir, scoring: context.scoring }))().catch(
    (error: unknown): Publication => ({
      files: {},
      text: '',
      failures: 0,
      invalid: [`${run.dir} cannot be published: ${describeProblem(error)}.`],
    }),
  )
  const damaged = tests.filter((test) => test.meta().source === 'damaged').map(errorOf)
  const invalid = [
    ...own.flatMap((module) => module.errors().map(({ message }) => `The suite could not start: ${message}`)),
    ...damaged.map((problem) => `Damaged evidence: ${problem}.`),
    ...shortfall(cells, tests, { context, filtered: run.plan.scratch || (context.replay && !context.publishTo) }),
    ...publication.invalid,
  ]
  const result = { ...publication, invalid, context, damaged, published: [], afterword: [] }
  const { publishTo } = context
  if (!publishTo) return result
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

function reportOf(id: string, test: TestCase | undefined): CellReport {
  const { record, source } = test?.meta() ?? {}
  const faulted =
    test?.result().state === 'failed' && record === undefined && source !== 'missing' && source !== 'damaged'
  return { id, record, error: faulted ? errorOf(test) : null }
}

function shortfall(
  cells: CellReport[],
  tests: TestCase[],
  { context, filtered }: { context: RunContext; filtered: boolean },
): string[] {
  if (cells.length === 0) return ['Nothing ran.']
  const faults = cells.filter(({ error }) => error !== null)
  const absent = cells.filter(({ record, error }) => record === undefined && error === null)
  const stopped = tests.find((test) => test.meta().stopped)?.meta().stopped
  const reasons = faults.slice(0, 3).map(({ id, error }) => `${id} ended with no verdict: ${error}`)
  if (absent.length > 0 && !filtered) {
    const cause = stopped ? `The run stopped: ${stopped}. ` : ''
    reasons.push(
      `${cause}${absent.length} of ${cells.length} cells have no evidence. To finish them, run "wirebench ${context.suite} --resume" with the run's other flags.`,
    )
  }
  return reasons
}

function errorOf(test: TestCase): string {
  return test.result().errors?.[0]?.message ?? 'unknown error'
}

function serialise(content: string | Uint8Array | object): string | Uint8Array {
  return typeof content === 'string' || content instanceof Uint8Array
    ? content
    : `${JSON.stringify(content, null, 1)}\n`
}
