import { resolve } from 'node:path'
import { answer, type Rule } from '../../fixtures/tasks/rules.ts'
import type { Task } from '../../fixtures/tasks/task.ts'
import { readInputFile } from '../base/input-file.ts'
import type { Settings } from './load.ts'
import { SHORTEST_SECRET } from '../base/secrets.ts'
import type { TaskEntry } from './task-entry.ts'
import type { PlacedTask } from './tasks-file.ts'
import { UsageError } from '../base/usage-error.ts'
import { expand, type Reference, referencesIn } from '../base/variables.ts'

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
  const { id, prompt, url, expect, reset, check, playbook } = placed.entry
  const references = [...inPrompt(placed, settings), ...inUrl(placed, settings)]
  const placeholders = Object.fromEntries(references.map(({ placeholder, value }) => [placeholder, value]))
  const rules: Rule[] = [...(expect ? [answer(expect)] : []), ...(check ? [{ kind: 'check' as const }] : [])]
  return {
    id,
    set: OWN_SET,
    shape: shapeOf(placed.entry),
    acts: check !== undefined,
    question: () => ({ url: url || null, goal: prompt, playbook, placeholders }),
    world: () => ({ rules }),
    reset,
    check,
  }
}

function shapeOf({ expect = { unavailable: true }, check }: TaskEntry): string {
  if (check) return OWN_SHAPES.checked
  return 'contains_all' in expect || 'contains_any' in expect ? OWN_SHAPES.weak : OWN_SHAPES.answerOnly
}

/** A variable in a prompt is always a secret. A task's id and expected answer are published, so neither can hold one. */
function inPrompt({ entry, where }: PlacedTask, settings: Settings): Reference[] {
  const { secrets } = settings
  const references = filledReferences(entry.prompt, settings, where('prompt'))
  for (const [url] of expand(entry.prompt, references).matchAll(/https?:\/\/[^\s"'<>]*[^\s"'<>.,;:!?)]/g))
    if (URL.canParse(url)) secrets.addFromUrl(url)
  for (const { name, value } of references.filter(({ isSet }) => isSet)) {
    const graded = [entry.id, ...Object.values(entry.expect ?? {})].join('\n')
    const problem =
      value.length < SHORTEST_SECRET
        ? `has fewer than ${SHORTEST_SECRET} characters, which is too short to redact`
        : graded.toLowerCase().includes(value.toLowerCase()) &&
          "is a secret, and is also in the task's id or expected answer, which are published"
    if (problem) {
      throw new UsageError(
        `${where('prompt')}: the value of ${name} ${problem}. If it is no secret, write it in the prompt.`,
      )
    }
    secrets.add(value)
  }
  return references
}

/** A variable in a URL is mostly a host or a port, and so is a secret only if it looks like one. */
function inUrl({ entry: { url }, where }: PlacedTask, settings: Settings): Reference[] {
  if (!url) return []
  const { secrets } = settings
  const references = filledReferences(url, settings, where('url'))
  const address = expand(url, references)
  if (!/^https?:$/.test(URL.parse(address)?.protocol ?? '')) {
    throw new UsageError(`${where('url')}: is "${url}": expected a URL that starts with http:// or https://.`)
  }
  secrets.addNamed(Object.fromEntries(references.map(({ name, value }) => [name, value])))
  secrets.addFromUrl(address)
  return references
}

/** A gap in a task would be counted against the agent. */
function filledReferences(text: string, { variables, blankVariables }: Settings, where: string): Reference[] {
  if (!text.includes('{')) return []
  const references = referencesIn(text, { ...blankVariables, ...variables }, where)
  const name = references.find(({ isBlank }) => isBlank)?.name
  if (!name) return references
  throw new UsageError(
    `${where} needs the variable ${name}, which is set but empty. Give it a value, or write \${${name}:-} if it may be empty.`,
  )
}
