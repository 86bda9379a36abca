import { resolve } from 'node:path'
import { answer, type Rule } from '../../fixtures/tasks/rules.ts'
import type { Task } from '../../fixtures/tasks/task.ts'
import { readInputFile } from '../base/input-file.ts'
import type { Settings } from './load.ts'
import type { TaskEntry } from './task-entry.ts'
import type { PlacedTask } from './tasks-file.ts'
import { UsageError } from '../base/usage-error.ts'
import { expand } from '../base/variables.ts'
import { secretReferences, urlReferences } from './task-variables.ts'
import { hooksOf } from './written-hooks.ts'

export const OWN_SET = 'own'

/** The shapes of the user's tasks, which say how far their grading can be trusted. */
export const OWN_SHAPES = { checked: 'checked', answerOnly: 'answer only', weak: 'answer only, weak rule' }

/** The tasks of the tasks file and of the config, by id. Each is made when it is wanted, as it may need variables. */
export async function ownTasks(settings: Settings, takenNames: string[]): Promise<Map<string, () => Task>> {
  const fromConfig = (settings.config.tasks ?? []).map((entry, index): PlacedTask => ({
    entry,
    where: (field) => `${settings.configFile}: tasks[${index}].${field}`,
  }))
  const seen = new Map<string, PlacedTask>()
  for (const placed of [...(await fromFile(settings)), ...fromConfig]) {
    const { id } = placed.entry
    const earlier = seen.get(id)?.where('id') ?? (takenNames.includes(id) && 'a built-in task or set')
    if (earlier)
      throw new UsageError(`${placed.where('id')}: "${id}" is a duplicate of ${earlier}. Give it another id.`)
    seen.set(id, placed)
  }
  return new Map([...seen].map(([id, placed]) => [id, () => taskOf(placed, settings)]))
}

async function fromFile({ tasksFile, cwd }: Settings): Promise<PlacedTask[]> {
  if (!tasksFile) return []
  const path = resolve(cwd, tasksFile)
  const { parseTasks } = await import('./tasks-file.ts')
  return parseTasks(readInputFile(path, 'WIREBENCH_TASKS_FILE (--tasks-file)'), path)
}

function taskOf(placed: PlacedTask, settings: Settings): Task {
  const { id, prompt, url, expect, check } = placed.entry
  const references = [...secretReferences(prompt, placed, 'prompt', settings), ...urlReferences(placed, settings)]
  const { playbook, ...hooks } = hooksOf(placed, url ? expand(url, references) : undefined, settings)
  const placeholders = Object.fromEntries(references.map(({ placeholder, value }) => [placeholder, value]))
  const rules: Rule[] = [...(expect ? [answer(expect)] : []), ...(check ? [{ kind: 'check' as const }] : [])]
  return {
    id,
    set: OWN_SET,
    shape: shapeOf(placed.entry),
    acts: typeof check === 'object' ? !check.unchanged : check !== undefined,
    question: () => ({ url: url || null, goal: prompt, playbook, placeholders }),
    world: () => ({ rules }),
    ...hooks,
  }
}

function shapeOf({ expect = { unavailable: true }, check }: TaskEntry): string {
  if (check) return OWN_SHAPES.checked
  return 'contains_all' in expect || 'contains_any' in expect ? OWN_SHAPES.weak : OWN_SHAPES.answerOnly
}
