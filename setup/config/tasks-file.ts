import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml'
import { z } from 'zod'
import { idSchema } from './stack-entry.ts'
import { fileTaskSchema, type TaskEntry } from './task-entry.ts'
import { messageOf, UsageError } from '../base/usage-error.ts'

type Path = PropertyKey[]

export interface PlacedTask {
  entry: TaskEntry
  /** Where a field of it is written, to start an error with. */
  where(field: string): string
}

const substrings = z.array(z.string().min(1)).nullish()

const hermesSchema = z.record(
  idSchema,
  z
    .object({ prompt: fileTaskSchema.shape.prompt, oracle_all: substrings, oracle_any: substrings })
    .refine((task) => task.oracle_all?.length || task.oracle_any?.length, 'expected oracle_all or oracle_any'),
)

/** Reads YAML or JSON: our own list of tasks, or Hermes's object keyed by task id. */
export function parseTasks(text: string, file: string): PlacedTask[] {
  const lineCounter = new LineCounter()
  const at = (offset = 0): string => `${file}:${lineCounter.linePos(offset).line || 1}`
  const { document, data } = readYaml(withoutJsonComments(text, file), lineCounter, at)
  const where = (path: Path): string =>
    `${at(offsetOf(document, path))}: ${path.filter((key) => typeof key === 'string').join('.') || 'the task'}`
  const check = <Value>(schema: z.ZodType<Value>): Value => {
    const parsed = schema.safeParse(data, { error: (issue) => (issue.input === undefined ? 'is missing' : undefined) })
    if (parsed.success) return parsed.data
    const problems = parsed.error.issues
      .slice(0, 10)
      .map((issue) =>
        issue.code === 'unrecognized_keys'
          ? `${where([...issue.path, ...issue.keys.slice(0, 1)])}: is unknown. A task has id, prompt, url and expect.`
          : `${where(issue.path)}: ${issue.message}.`,
      )
    throw new UsageError(problems.join('\n'))
  }

  if (Array.isArray(data) && data.length > 0) {
    const typed = z.preprocess(
      (task) => withTypes(task, (path) => where([data.indexOf(task), ...path])),
      fileTaskSchema,
    )
    return check(z.array(typed)).map((entry, index) => ({ entry, where: (field) => where([index, field]) }))
  }
  const members = Object.values(z.record(z.string(), z.unknown()).safeParse(data).data ?? {})
  if (
    !members.some(
      (member) => member instanceof Object && Object.keys(member).some((key) => /^prompt$|^oracle_/.test(key)),
    )
  ) {
    throw new UsageError(
      `${file} holds no tasks. Expected a list of { id, prompt, expect }, or a Hermes file keyed by task id.`,
    )
  }
  return Object.entries(check(hermesSchema)).map(([id, { prompt, oracle_all, oracle_any }]) => ({
    entry: {
      id,
      prompt,
      expect: oracle_all?.length ? { contains_all: oracle_all } : { contains_any: oracle_any ?? [] },
    },
    where: (field) => where([id, field]),
  }))
}

function withoutJsonComments(text: string, file: string): string {
  return /\.jsonc?$/i.test(file) ? text.replaceAll(/^[ \t]*\/\/[^\n]*/gm, '') : text
}

/** Every scalar is kept as it is written, so that `code: 007` keeps its zeros and `text: 1.10` its last digit. */
function readYaml(
  text: string,
  lineCounter: LineCounter,
  at: (offset?: number) => string,
): { document: Document; data: unknown } {
  try {
    const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' })
    const [problem] = [...document.errors, ...document.warnings]
    if (problem) {
      if (/^\t/m.test(text) && /^- /m.test(text)) problem.message += '. Indent with spaces, not tabs'
      const reasons: Record<string, string> = {
        DUPLICATE_KEY: 'this id or field is given twice',
        MULTIPLE_DOCS: 'a second document starts here. Put all tasks in one list',
        BLOCK_AS_IMPLICIT_KEY: 'not valid YAML. Put quotes around a value that holds ": "',
      }
      throw new UsageError(
        `${at(problem.pos[0])}: ${reasons[problem.code] ?? `not valid YAML or JSON: ${problem.message}`}.`,
      )
    }
    visit(document, {
      Scalar(_key, node) {
        if (node.type === 'PLAIN' && /^[ \t]+#[^\s#]/.test(text.slice(node.range?.[1], node.range?.[2]))) {
          throw new UsageError(
            `${at(node.range?.[1])}: YAML drops the rest of this line as a comment. Put the value in quotes, or a space after the #.`,
          )
        }
        if (typeof node.value === 'number' || typeof node.value === 'boolean') node.value = node.source
      },
      Pair: (_key, { value }) => (isScalar(value) && value.value === null ? visit.REMOVE : undefined),
    })
    return { document, data: document.toJS() }
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`${at()}: not valid YAML or JSON: ${messageOf(error)}.`)
  }
}

/** Gives the fields of `expect` that are not text their types back. */
function withTypes(task: unknown, where: (path: Path) => string): unknown {
  const parsed = z.looseObject({ expect: z.record(z.string(), z.unknown()) }).safeParse(task).data
  if (!parsed) return task
  const { expect } = parsed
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
  if (/^(true|yes)$/i.test(String(expect.unavailable))) expect.unavailable = true
  return parsed
}

/** Where a field is written or, if it is missing, the nearest thing around it. */
function offsetOf(document: Document, path: Path): number | undefined {
  const parent: unknown = document.getIn(path.slice(0, -1), true)
  const key = isMap(parent)
    ? parent.items.find((pair) => isScalar(pair.key) && pair.key.value === path.at(-1))?.key
    : undefined
  const node = key ?? document.getIn(path, true)
  return isNode(node) || path.length === 0
    ? isNode(node)
      ? node.range?.[0]
      : 0
    : offsetOf(document, path.slice(0, -1))
}
