import { UsageError } from '../setup/base/usage-error.ts'
import type { PublishedSuite } from './publisher.ts'
import { failedGates, readinessOf } from './report/readiness.ts'
import { readSuiteFiles } from './report/suite-files.ts'
import { plain } from './terminal.ts'

/** One line for each published suite that fails a publish-readiness gate, or for `only` that suite. */
export async function investigationNotes(
  suites: PublishedSuite[],
  outputDir: string,
  only?: string,
): Promise<string[]> {
  try {
    const gates = failedGates(readinessOf(await readSuiteFiles(suites, outputDir)), only)
    return [...Map.groupBy(gates, ({ suite }) => suite)].map(([suite, failed]) =>
      plain(`The ${suite} run is an investigation. ${failed.map(({ detail }) => detail).join(' ')}`),
    )
  } catch (error) {
    if (error instanceof UsageError) return []
    throw error
  }
}
