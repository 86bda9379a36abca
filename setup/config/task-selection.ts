import { loadTask, packTaskIdsBySet, taskIdsBySet } from '../../fixtures/tasks/bank.ts'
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
  const { ids, own, sets } = await choose(settings)
  const tasks = await Promise.all([...ids].map(async (id) => own.get(id)?.() ?? loadTask(id)))
  const isWhole = (members: string[]): boolean =>
    members.every((id) => ids.has(id)) || !members.some((id) => ids.has(id))
  return { tasks, wholeSets: [...sets.values()].every(isWhole) }
}

/** It makes none of the user's own tasks, whose variables need not be set for an install. */
export async function selectPackTasks(settings: Settings): Promise<Task[]> {
  if (!settings.tasks) return []
  const { ids, own } = await choose(settings)
  return Promise.all(
    [...packTaskIdsBySet().values()]
      .flat()
      .filter((id) => ids.has(id) && !own.has(id))
      .map(loadTask),
  )
}

async function choose(
  settings: Settings,
): Promise<{ ids: Set<string>; own: Map<string, () => Task>; sets: Map<string, string[]> }> {
  const sets = taskIdsBySet()
  const own = await ownTasks(settings, ['all', 'baseline', OWN_SET, ...[...sets].flat(2)])
  if (own.size > 0) sets.set(OWN_SET, [...own.keys()])
  const all = [...sets.values()].flat()
  // A user's task keeps its id, even if a pack has since come to use the same name.
  for (const [set, ids] of packTaskIdsBySet())
    sets.set(
      set,
      ids.filter((id) => !own.has(id)),
    )
  const everything = [...sets.values()].flat()
  const choices = new Map([
    ['all', all],
    ['everything', everything],
    ...sets,
    ...everything.map((id): [string, string[]] => [id, [id]]),
  ])

  const names = settings.tasks ?? [own.size > 0 ? OWN_SET : 'core']
  const ids = new Set(
    names.flatMap((name) => {
      const found = choices.get(name)
      if (found) return found
      // A pack has too many ids to list.
      const alike = everything.filter((id) => all.includes(id) || id.includes(name))
      throw unknownChoice('AGENTIC_TASKS (--tasks)', name, ['all', ...sets.keys(), 'everything', ...alike])
    }),
  )
  return { ids, own, sets }
}
