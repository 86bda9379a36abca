import type { Settings } from './load.ts'
import { installStack } from '../stacks/install.ts'
import { type Probe, probeStack } from '../stacks/probe.ts'
import { selectStacks } from './stack-selection.ts'
import type { Stack } from '../stacks/stack.ts'
import { withFixtureServer } from './fixture-server.ts'

/** The stack that a plan names, ready to start. */
export async function plannedStack(id: string, settings: Settings): Promise<Stack> {
  const definition = selectStacks(settings).find((stack) => stack.id === id)
  if (!definition) throw new Error(`The stack ${id} is in the plan, but no longer in the settings`)
  return installStack(definition, settings)
}

/** Probes each selected stack, one after another. */
export async function probeStacks(settings: Settings): Promise<Probe[]> {
  const definitions = selectStacks(settings)
  return withFixtureServer(settings, async (server) => {
    const probes: Probe[] = []
    for (const definition of definitions) probes.push(await probeStack(definition, settings, server))
    return probes
  })
}
