import { installSdk } from '../../reporters/upload/sdk.ts'
import { installAgents } from '../../setup/config/agent-selection.ts'
import { ensureChromium } from '../../setup/process/chromium.ts'
import type { Settings } from '../../setup/config/load.ts'
import { installStack } from '../../setup/stacks/install.ts'
import { selectStacks } from '../../setup/config/stack-selection.ts'
import { SUITES } from '../suites.ts'

/** Fetches all that any suite needs with these settings, and starts nothing. Gives a line for each thing that is ready. */
export async function* installAll(settings: Settings): AsyncGenerator<string> {
  const stacks = selectStacks(settings).filter(({ unavailable }) => !unavailable)
  yield `Chromium at ${await ensureChromium(settings)}`
  for (const definition of stacks) {
    const { id, version } = await installStack(definition, settings)
    yield version ? `${id} ${version}` : `${id}, which has nothing to fetch`
  }
  for (const { id, version } of await installAgents(settings)) yield `${id} ${version}`
  yield* await installSdk(settings)
  for (const suite of SUITES) await (await suite.planner()).install?.(settings)
}
