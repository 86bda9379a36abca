import * as fc from 'fast-check'
import { expect } from 'vitest'
import { parseConfig } from '../../../setup/config/config-file.ts'
import { allSettings } from '../../../specs/settings.ts'
import { selectTasks } from '../../../setup/config/task-selection.ts'
import { UsageError } from '../../../setup/base/usage-error.ts'
import { selectStacks } from '../../../setup/config/stack-selection.ts'
import { hearWarnings } from '../../support/warnings.ts'
import { test } from '../../support/workspace.ts'

const SEEDED = { seed: 8, numRuns: 400 }

const word = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 8 }),
  fc.constantFrom(
    'a',
    'npx',
    '-p',
    'playwright',
    'http://h/',
    '${A}',
    '${constructor}',
    '${A:-b}',
    '(',
    '7',
    '\0',
    '/dev/null/x',
    '__proto__',
  ),
)
const value = fc.oneof(word, word, fc.array(word), fc.dictionary(word, word), fc.jsonValue({ maxDepth: 1 }))
const some = (...keys) => fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 3 })
/** JSON, whole or with a piece of it replaced. */
const textOf = (data) =>
  fc
    .tuple(
      data.map((item) => JSON.stringify(item, null, 1)),
      fc.nat(80),
      fc.option(word, { freq: 2 }),
    )
    .map(([text, at, piece]) => (piece === null ? text : text.slice(0, at) + piece + text.slice(at + 2)))

/** Each input is read or refused as bad usage, and some of each kind occur. */
async function neverCrashes(inputs, read) {
  hearWarnings()
  const outcomes = new Set()
  const attempt = async (input) => {
    try {
      await read(input)
      outcomes.add('read')
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
      outcomes.add('refused')
    }
  }
  await fc.assert(fc.asyncProperty(inputs, attempt), SEEDED)
  expect(outcomes.size).toBe(2)
}

test('no tasks file crashes its parser', async ({ workspace }) => {
  const settings = await workspace.settings({ WIREBENCH_TASKS_FILE: 'tasks' })
  const expectation = some('integer', 'number', 'code', 'list', 'regex', 'unavailable')
  const task = fc
    .tuple(expectation, some('url', 'prompt'))
    .map(([expect, rest]) => ({ id: 'a', prompt: 'p', expect, ...rest }))
  const hermes = fc.dictionary(word, some('prompt', 'oracle_all', 'oracle_any'))
  await neverCrashes(textOf(fc.oneof(fc.array(task, { maxLength: 2 }), hermes)), (text) => {
    workspace.write('tasks', text)
    return selectTasks(settings)
  })
})

test("no client's config crashes its parser", async ({ workspace }) => {
  const settings = await workspace.settings()
  const server = some('command', 'args', 'url', 'env', 'cwd', 'headers', 'envFile', 'env_vars')
  const files = fc.tuple(
    fc.constantFrom('a.json', 'a.json', 'a.toml'),
    textOf(server.map((mine) => ({ mcpServers: { mine } }))),
  )
  await neverCrashes(files, ([name, text]) => selectStacks({ ...settings, mcpConfig: workspace.write(name, text) }))
})

test('no stack in the config crashes its parser', async ({ workspace }) => {
  const settings = { ...(await workspace.settings()), configFile: workspace.path('config.ts') }
  const entry = some('command', 'package', 'url', 'extends', 'args', 'version', 'checkout', 'cwd', 'cdp')
  await neverCrashes(entry, (fields) =>
    selectStacks({ ...settings, config: parseConfig({ stacks: [{ id: 'a', ...fields }] }, '') }),
  )
})

test('no variable crashes the settings', async ({ workspace }) => {
  const name = fc.constantFrom(...allSettings.map(([, { env }]) => env))
  await neverCrashes(fc.dictionary(name, word, { maxKeys: 2 }), (env) => workspace.settings(env))
})
