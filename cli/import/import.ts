import { basename, extname, resolve } from 'node:path'
import { parse, type UserFlow } from '@puppeteer/replay'
import { dump } from 'js-yaml'
import { readInputFile } from '../../setup/base/input-file.ts'
import { readJson } from '../../setup/base/json-syntax.ts'
import { messageOf, UsageError } from '../../setup/base/usage-error.ts'
import { plain } from '../../reporters/terminal.ts'
import { TODO } from '../../setup/config/step-entry.ts'
import { convert } from './convert.ts'

const EXPORT = 'In the Recorder, choose Export, then JSON'

const UNGRADED = `  # A recording does not say what success is. Fill in the next two lines, or the last, or all three.
  #   - read: Status
  # expect: { text: Cancelled }
  # check: { url: /api/orders/17, contains: cancelled }`

/** The recordings as entries of a tasks file, and what their author must still do. */
export function importRecordings(files: string[]): { yaml: string; notes: string[] } {
  const notes: string[] = []
  const ids = new Set<string>()
  const tasks = files.map((file) => {
    const { title, steps: recorded } = readRecording(file)
    const { url, steps, variables } = convert(recorded)
    if (!url)
      throw new UsageError(`${file} opens no http:// or https:// page. Start recording on the task's first page.`)
    const id = idOf(file, ids)
    for (const step of steps)
      if (TODO in step) notes.push(`${id}: write a step in place of the "${TODO}" for ${plain(step.todo)}.`)
    for (const name of variables) notes.push(`${id}: set ${name} in .env, as the password was left out.`)
    const head = dump([{ id, url, prompt: title.trim() || id }], { lineWidth: -1 })
    const lines = steps.map(
      (step) => `    - ${dump(step, { flowLevel: 1, lineWidth: -1 }).trim().replaceAll('\n', '\n      ')}`,
    )
    return [`${head}  steps:`, ...lines, UNGRADED].join('\n')
  })
  notes.push(
    'Give each task an expect or a check, and a prompt that a model could follow. Then run it with "wirebench agentic --tasks-file FILE".',
  )
  // The file that this is added to may not end in a line break.
  return { yaml: `\n${tasks.join('\n\n')}`, notes }
}

function readRecording(file: string): UserFlow {
  const text = readInputFile(resolve(file), 'The recording')
  if (/^\s*(const|import) .*puppeteer/m.test(text)) throw new UsageError(`${file} is a script. ${EXPORT}.`)
  const data = readJson(text, file)
  try {
    return parse(data)
  } catch (error) {
    throw new UsageError(`${file} is not a recording from Chrome's Recorder: ${messageOf(error)}. ${EXPORT}.`)
  }
}

function idOf(file: string, taken: Set<string>): string {
  const words = basename(file, extname(file))
    .normalize('NFKD')
    .replaceAll(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g)
  const name = words?.join('-') ?? 'recording'
  let id = name
  for (let number = 2; taken.has(id); number++) id = `${name}-${number}`
  taken.add(id)
  return id
}
