import { z } from 'zod'
import { findRun, latestRunId } from '../evidence/run-folder.ts'
import type { Settings } from './load.ts'
import { installStack } from '../stacks/install.ts'
import { type Probe, probeSchema, probeStack } from '../stacks/probe.ts'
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

/** Probes each selected stack, one after another. Given the suite, a run of it that is resumed keeps its dialects. */
export async function probeStacks(settings: Settings, suite?: string): Promise<Probe[]> {
  const definitions = selectStacks(settings)
  return withFixtureServer(settings, async (server) => {
    const probes: Probe[] = []
    for (const definition of definitions) {
      const earlier = suite === undefined ? undefined : resumedProbe(definition.id, suite, settings)
      probes.push(await probeStack(definition, settings, server, { earlier }))
    }
    return probes
  })
}

/** Nothing if no run is being resumed, and null if that run has no probe of this stack. */
export function resumedProbe(id: string, suite: string, { resume, outputDir }: Settings): Probe | null | undefined {
  if (!resume || !latestRunId(outputDir, suite)) return undefined
  const { details } = findRun(outputDir, suite, 'latest').plan
  const { stacks } = z.object({ stacks: z.array(probeSchema).default([]) }).parse(details)
  return stacks.find((stack) => stack.id === id) ?? null
}
