import { expect } from 'vitest'
import { canonicalPrompt, fillPlaceholders } from '../../../fixtures/tasks/prompt.ts'
import { selectTasks } from '../../../setup/config/task-selection.ts'
import { test } from '../../support/workspace.ts'

async function load(workspace, text, env = {}) {
  workspace.write('tasks.yaml', text)
  const settings = await workspace.settings({ WIREBENCH_TASKS_FILE: 'tasks.yaml', ...env })
  return { settings, ...(await selectTasks(settings)) }
}

const task = (expectation, rest = '') => `- id: a\n  prompt: Find it.\n  expect: ${expectation}\n${rest}`

test.for([
  ['{ code: 007 }', { code: '007' }],
  ['{ code: 1e3 }', { code: '1e3' }],
  ['{ text: 1.10 }', { text: '1.10' }],
  ['{ list: [01, true, b] }', { list: ['01', 'true', 'b'] }],
  ['{ number: "41.50" }', { number: 41.5 }],
  ['{ integer: -3 } # a note', { integer: -3 }],
  ['{ unavailable: true }', { unavailable: true }],
])('expect: %s is read as it is written', async ([written, wanted], { workspace }) => {
  const { tasks } = await load(workspace, `\ufeff${task(written).replaceAll('\n', '\r\n')}`)
  expect(tasks).toMatchObject([{ id: 'a', set: 'own', shape: 'answer only' }])
  expect(tasks[0].world().rules).toEqual([{ kind: 'answer', expect: wanted }])
})

test("Hermes's oracles are substrings, a non-empty oracle_all wins, and the rule is labelled weak", async ({
  workspace,
}) => {
  const hermes = {
    both: { prompt: 'p', oracle_all: ['51.77'], oracle_any: ['x'], note: 'kept out' },
    some: { prompt: 'p', oracle_all: [], oracle_any: ['a', 20] },
  }
  const { tasks } = await load(workspace, JSON.stringify(hermes, null, '\t'))
  expect(tasks.map(({ id, shape, world }) => [id, shape, world().rules[0].expect])).toEqual([
    ['both', 'answer only, weak rule', { contains_all: ['51.77'] }],
    ['some', 'answer only, weak rule', { contains_any: ['a', '20'] }],
  ])
})

test.for([
  [task('{ text: x }', task('{ text: y }')), /tasks\.yaml:4: id: "a" is a duplicate of .*tasks\.yaml:1/],
  ['{"a": {"prompt": "p", "oracle_any": ["x"]},\n"a": {}}', /tasks\.yaml:2: this id or field is given twice/],
  ['{"a": {"prompt": "p", "oracle_all": []}}', /tasks\.yaml:1: a: expected oracle_all or oracle_any/],
  [task('{ text: x }').replace('id: a', 'id: core'), /:1: id: "core" is a duplicate of a built-in task or set/],
  [task('{ text: x }', '- id: b\n  expect: { text: y }'), /:4: prompt: is missing/],
  [task('{ text: x }', '  ulr: x'), /:4: ulr: is unknown/],
  [task('{ text: x }', '  url: localhost:3000'), /:4: url: is "localhost:3000": expected a URL/],
  [task('{ text: x, code: y }'), /:3: expect: expected exactly one of integer/],
  [task('\n    number: 1,234'), /:4: expect\.number: is "1,234": expected a number/],
  [task('{ integer: 1.5 }'), /:3: expect\.integer: is "1\.5": expected a whole number/],
  [task('{ regex: "(" }'), /:3: expect\.regex: Invalid regular expression/],
  [task('{ text: x }').replace('it.', 'order #17.'), /:2: YAML drops the rest of this line/],
  [task('{ text: x }').replace('it.', 'this: it.'), /:2: not valid YAML\. Put quotes/],
  [task('{ text: x }').replace('it.', '${UNSET}.'), /:2: prompt needs the variable UNSET/],
  [task('{ text: x }').replace('it.', '${BLANK}.'), /:2: prompt needs the variable BLANK, which is set but empty/],
  [task('{ text: x }').replace('it.', '${PIN}.'), /:2: prompt: the value of PIN has fewer than 4 characters/],
  [
    task('{ text: Hello Alice }').replace('it.', '${USER}.'),
    /:2: prompt: the value of USER is a secret, and is also in/,
  ],
  [task('{ text: x }').replaceAll('\n  ', '\n\t'), /Indent with spaces, not tabs/],
  ['# nothing yet', /holds no tasks/],
])('an error gives file, line and field: %j', async ([text, message], { workspace }) => {
  await expect(load(workspace, text, { BLANK: '', PIN: '123', USER: 'alice' })).rejects.toThrow(message)
})

test("a prompt's variable reaches the agent and is a secret, and a URL's port is none", async ({ workspace }) => {
  const text = task('{ integer: 3000 }', '  url: http://localhost:${PORT}/').replace(
    'it.',
    '${WORD} in ${ROOM:-the hall}.',
  )
  const { tasks, settings } = await load(workspace, text, { WORD: 'plum $& tart', PORT: '3000' })
  const question = tasks[0].question()
  expect(canonicalPrompt(question)).toContain('Start at http://localhost:${PORT}/\nFind ${WORD} in')
  const filled = fillPlaceholders(canonicalPrompt(question), question, '')
  expect(filled).toContain('Find plum $& tart in the hall.')
  expect(settings.secrets.redact(filled)).toContain('http://localhost:3000/\nFind [redacted] in the hall.')
})
