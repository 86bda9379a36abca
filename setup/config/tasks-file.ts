import { z } from 'zod'
import { idSchema } from './stack-entry.ts'
import { expectSchema, ONE_KIND } from './expectation.ts'
import { promptSchema, type TaskEntry, taskEntrySchema } from './task-entry.ts'
import { type Path, readWrittenData, type WrittenData } from './written-data.ts'
import { isJson, objectOf, stringOf } from '../base/loose-json.ts'
import { UsageError } from '../base/usage-error.ts'
import { warn } from '../base/warn.ts'

const MAX_PROBLEMS = 10

export interface PlacedTask {
  entry: TaskEntry
  /** Where a field of it is written, to start an error with. */
  where(field: string): string
}

const substrings = z.array(z.string().min(1)).nullish()

const hermesTaskSchema = z
  .object({ prompt: promptSchema, oracle_all: substrings, oracle_any: substrings })
  .refine((task) => task.oracle_all?.length || task.oracle_any?.length, 'expected oracle_all or oracle_any')

/** Reads YAML or JSON: our own list of tasks, or Hermes's object keyed by task id. Either may stand under `tasks`. */
export function parseTasks(text: string, file: string): PlacedTask[] {
  const { data: whole, lineOf, blanksIn } = readWrittenData(text, file)
  const { tasks: nested, ...beside } = objectOf(whole)
  const isNested = nested instanceof Object && !isHermesTask(nested)
  const data = isNested ? nested : whole
  const where = (path: Path): string =>
    `${lineOf(isNested ? ['tasks', ...path] : path)}: ${path.filter((key) => typeof key === 'string').join('.') || 'the task'}`
  const unread = Object.keys(beside).filter((key) => isNested && key !== '$schema' && !key.startsWith('x-'))
  if (unread.length > 0) warn(`${file}: only "tasks" is read, and not ${unread.join(', ')}.`)

  const problems: string[] = []
  const check = <Value>(schema: z.ZodType<Value>, given: unknown, path: Path): Value | undefined => {
    const parsed = schema.safeParse(given, { error: (issue) => (issue.input === undefined ? 'is missing' : undefined) })
    for (const issue of parsed.error?.issues ?? []) {
      const at = [...path, ...issue.path]
      if (issue.code !== 'unrecognized_keys') problems.push(`${where(at)}: ${issue.message}.`)
      else if (at.at(-1) === 'expect') problems.push(`${where(at)}: ${ONE_KIND}, and nothing beside it.`)
      else
        problems.push(
          `${where([...at, ...issue.keys.slice(0, 1)])}: is unknown. A task has id, prompt, url, steps, expect, check and reset.`,
        )
    }
    if (problems.length >= MAX_PROBLEMS) throw new UsageError(problems.slice(0, MAX_PROBLEMS).join('\n'))
    return parsed.data
  }
  const ownTask = (task: unknown, path: Path): PlacedTask[] => {
    const entry = check(
      taskEntrySchema,
      withTypes(withBlanks(task, blanksIn), (rest) => where([...path, ...rest])),
      path,
    )
    return entry ? [{ entry, where: (field) => where([...path, field]) }] : []
  }
  const hermesTask = ([key, task]: [string, unknown]): PlacedTask[] => {
    const id = check(idSchema, key, [key])
    const given = check(hermesTaskSchema, task, [key])
    if (!id || !given) return []
    const { prompt, oracle_all, oracle_any } = given
    const expect = expectSchema.parse(oracle_all?.length ? { contains_all: oracle_all } : { contains_any: oracle_any })
    return [{ entry: { id, prompt, expect }, where: (field) => where([key, field]) }]
  }

  let tasks: PlacedTask[] = []
  if (Array.isArray(data)) tasks = data.flatMap((task, index) => (task === null ? [] : ownTask(task, [index])))
  else if (isJson(data) && typeof data.prompt === 'string') tasks = ownTask(data, [])
  else if (isJson(data) && Object.values(data).some(isHermesTask)) tasks = Object.entries(data).flatMap(hermesTask)
  if (problems.length > 0) throw new UsageError(problems.join('\n'))
  if (tasks.length > 0) return tasks
  throw new UsageError(
    `${file} holds no tasks. Expected a list of { id, prompt, expect }, alone or under "tasks", or a Hermes file keyed by task id.`,
  )
}

function isHermesTask(member: unknown): boolean {
  return Object.keys(objectOf(member)).some((key) => /^prompt$|^oracle_/.test(key))
}

/** In a step or a check, a field with no value says something, and to leave it out would change the task. */
function withBlanks(task: unknown, blanksIn: WrittenData['blanksIn']): unknown {
  const restored = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(restored)
    if (!isJson(value)) return value
    const given = Object.entries(value).map(([key, part]) => [key, restored(part)])
    return Object.fromEntries([...given, ...blanksIn(value).map((key) => [key, null])])
  }
  if (!isJson(task) || !(task.steps ?? task.check)) return task
  return { ...task, steps: restored(task.steps), check: restored(task.check) }
}

/** Gives the fields of `expect` that are not text their types back. */
function withTypes(task: unknown, where: (path: Path) => string): unknown {
  if (!isJson(task) || !isJson(task.expect)) return task
  const expect = { ...task.expect }
  for (const kind of ['integer', 'number']) {
    const written = expect[kind]
    if (typeof written !== 'string') continue
    const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(written.trim()) ? Number(written) : NaN
    if (!(kind === 'integer' ? Number.isSafeInteger(value) : Number.isFinite(value))) {
      const wanted = kind === 'integer' ? 'a whole number, such as 1234' : 'a number, such as 1234.5'
      throw new UsageError(
        `${where(['expect', kind])}: is "${written}": expected ${wanted}, with no unit and no commas.`,
      )
    }
    expect[kind] = value
  }
  if (/^(true|yes)$/i.test(stringOf(expect.unavailable))) expect.unavailable = true
  return { ...task, expect }
}
