import { loadTask, taskIdsBySet } from '../../fixtures/tasks/bank.ts'
import type { Task } from '../../fixtures/tasks/task.ts'
import type { Settings } from './load.ts'
import { OWN_SET, ownTasks } from './own-tasks.ts'
import { unknownChoice } from '../base/usage-error.ts'

export interface TaskSelection {
  tasks: Task[]
  /** False when single tasks were picked by id, which is for debugging and not for publishing. */
  wholeSets: boolean
}

export async function selectTasks(settings: Settings): Promise<TaskSelection> {
  const sets = taskIdsBySet()
  const own = await ownTasks(settings, ['all', 'baseline', OWN_SET, ...[...sets].flat(2)])
  if (own.size > 0) sets.set(OWN_SET, [...own.keys()])
  const everyId = [...sets.values()].flat()

  const names = settings.tasks ?? [own.size > 0 ? OWN_SET : 'core']
  const ids = new Set(
    names.flatMap((name) => {
      const found = name === 'all' ? everyId : (sets.get(name) ?? everyId.filter((id) => id === name))
      if (found.length === 0) throw unknownChoice('AGENTIC_TASKS (--tasks)', name, ['all', ...sets.keys(), ...everyId])
      return found
    }),
  )
  const tasks = await Promise.all([...ids].map(async (id) => own.get(id)?.() ?? loadTask(id)))
  const isWhole = (members: string[]): boolean =>
    members.every((id) => ids.has(id)) || !members.some((id) => ids.has(id))
  return { tasks, wholeSets: [...sets.values()].every(isWhole) }
}
