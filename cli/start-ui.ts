import type { StoredRun } from '../specs/run/begin.ts'
import type { SuiteResult } from '../specs/run/publish.ts'
import type { Suite } from '../specs/run/suite.ts'
import { vitestConfig } from '../vitest.config.ts'

/** Replays a stored run in Vitest's UI, which stays open until it is interrupted. */
export async function startUi({ id, tests }: Suite, stored: StoredRun): Promise<SuiteResult> {
  const { startVitest } = await import('vitest/node')
  let result: SuiteResult | undefined
  const config = vitestConfig({ stored, onResult: (own) => (result = own) })
  const isBench = tests.endsWith('.bench')
  const vitest = await startVitest(
    [],
    {
      config: false,
      root: config.root,
      project: [isBench ? `${id}*` : id],
      ...(isBench && { benchmarkOnly: true }),
      run: false,
      watch: true,
      ui: true,
      open: process.stdout.isTTY === true,
      // An empty plan is reported as such by the suite's publisher.
      passWithNoTests: true,
      // The banner holds the UI's address.
      reporters: [{ onInit: ({ logger }) => logger.printBanner() }],
    },
    config,
  )
  if (!result)
    throw new Error(`Vitest ended with no result for ${id}. ${vitest.state.getUnhandledErrors().map(String).join(' ')}`)
  return result
}
