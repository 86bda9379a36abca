import type { Settings } from './load.ts'
import { installStack } from '../stacks/install.ts'
import { type Probe, probeStack } from '../stacks/probe.ts'
import { selectStacks } from './stack-selection.ts'
import type { Stack, StackDefinition } from '../stacks/stack.ts'
import { dialectOf } from '../dialects/table.ts'
import type { Dialect } from '../dialects/dialect.ts'
import { withFixtureServer } from './fixture-server.ts'

/** The stack that a plan names, ready to start. */
export async function plannedStack(id: string, settings: Settings): Promise<Stack> {
  return installStack(plannedDefinition(id, settings), settings)
}

/** The dialect of a stack that a plan names. A plan that stores no probes has the stack probed again, off the clock. */
export async function plannedDialect(
  id: string,
  probes: Probe[] | undefined,
  settings: Settings,
): Promise<Dialect | undefined> {
  const probe =
    probes?.find((stored) => stored.id === id) ?? (await probeStack(plannedDefinition(id, settings), settings))
  if (probe.skipped) throw new Error(`The stack ${id} is in the plan, but could not be probed: ${probe.reason}`)
  return dialectOf(probe, settings)
}

export function plannedDefinition(id: string, settings: Settings): StackDefinition {
  const definition = selectStacks(settings).find((stack) => stack.id === id)
  if (!definition) throw new Error(`The stack ${id} is in the plan, but no longer in the settings`)
  return definition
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
