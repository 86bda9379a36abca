import { join } from 'node:path'
import { writingTo } from '../../setup/base/unwritable.ts'
import { writeAllAtomically } from '../../setup/evidence/atomic-write.ts'
import type { PublishedSuite } from '../publisher.ts'
import { paint, plain } from '../terminal.ts'
import { reportData } from './data.ts'
import { filesOf } from './files.ts'
import { failedGates } from './readiness.ts'
import type { Readiness } from './schema.ts'
import { readSuiteFiles } from './suite-files.ts'

/** Rebuilds the report in an output folder. Returns the lines for the terminal: about `suite` alone, if one is given. */
export async function writeReport(suites: PublishedSuite[], outputDir: string, suite?: string): Promise<string> {
  const data = reportData(await readSuiteFiles(suites, outputDir))
  const files = Object.entries(await filesOf(data))
  const byPath = Object.fromEntries(files.map(([name, content]) => [join(outputDir, name), content]))
  writingTo(outputDir, () => writeAllAtomically(byPath))
  return [...describeReadiness(data.readiness, suite), `Report: ${join(outputDir, 'index.html')}`].join('\n')
}

function describeReadiness(readiness: Readiness, only: string | undefined): string[] {
  const verdicts = readiness.suites
    .filter(({ suite }) => (only ?? suite) === suite)
    .flatMap(({ suite, status }) =>
      status === 'publishable'
        ? [`The ${suite} run passes every publish-readiness gate.`]
        : [
            paint('yellow', `The ${suite} run is an investigation, and not a result to publish:`),
            ...failedGates(readiness, suite).map(({ id, detail }) => `  ${id}: ${plain(detail)}`),
          ],
    )
  const leftOut = readiness.left_out.map(({ file, reason }) => `${file} is left out of the report: ${plain(reason)}.`)
  return [...verdicts, ...leftOut.map((line) => paint('yellow', line))]
}
