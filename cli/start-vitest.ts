import type { SuiteResult } from '../specs/run/publish.ts'
import type { Suite } from '../specs/run/suite.ts'
import type { Invocation } from '../specs/run/invocation.ts'
import { vitestConfig } from '../vitest.config.ts'

/** Runs one suite in Vitest, with no output but its progress. With `ui`, Vitest stays open until it is interrupted. */
export async function startSuite(
  { id, tests }: Suite,
  stored?: Invocation['stored'],
  { ui = false } = {},
): Promise<SuiteResult> {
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
      run: !ui,
      watch: ui,
      ui,
      open: ui && process.stdout.isTTY === true,
      // An empty plan is reported as such by the suite's publisher.
      passWithNoTests: true,
      // The banner holds the UI's address.
      reporters: [ui ? { onInit: ({ logger }) => logger.printBanner() } : {}],
    },
    config,
  )
  if (!result)
    throw new Error(`Vitest ended with no result for ${id}. ${vitest.state.getUnhandledErrors().map(String).join(' ')}`)
  return result
}
