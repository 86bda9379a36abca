import type { FixtureServer } from '../../fixtures/server.ts'
import type { Task } from '../../fixtures/tasks/task.ts'
import { fixtureServerFor } from '../../setup/config/fixture-server.ts'
import type { Settings } from '../../setup/config/load.ts'
import { selectTasks } from '../../setup/config/task-selection.ts'
import { plannedStack } from '../../setup/config/planned-stacks.ts'
import type { Stack } from '../../setup/stacks/stack.ts'

/** What all cells of a run share. It is set up for the first cell that must be measured, and never in a replay. */
export interface Stage {
  server: FixtureServer
  tasks: Map<string, Task>
  stacks: Map<string, Stack>
}

export async function setStage(settings: Settings, stackIds: string[]): Promise<Stage> {
  const { tasks } = await selectTasks(settings)
  const stacks = new Map<string, Stack>()
  for (const id of stackIds) stacks.set(id, await plannedStack(id, settings))
  return {
    server: await fixtureServerFor(settings),
    tasks: new Map(tasks.map((task) => [task.id, task])),
    stacks,
  }
}
