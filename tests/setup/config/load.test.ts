import { mkdirSync } from 'node:fs'
import { expect } from 'vitest'
import { LIMITS } from '../../../setup/base/limits.ts'
import { selectTasks } from '../../../setup/config/task-selection.ts'
import { UsageError } from '../../../setup/base/usage-error.ts'
import { selectStacks } from '../../../setup/config/stack-selection.ts'
import { hearWarnings } from '../../support/warnings.ts'
import { test } from '../../support/workspace.ts'

test('a flag comes before the environment, then .env, the config file and the default', async ({ workspace }) => {
  expect((await workspace.settings()).seed).toBe(1)
  workspace.config({ settings: { seed: 2 } })
  expect((await workspace.settings()).seed).toBe(2)
  workspace.write('.env', 'WIREBENCH_SEED=3')
  expect((await workspace.settings({ WIREBENCH_SEED: '' })).seed).toBe(3)
  expect((await workspace.settings({ WIREBENCH_SEED: '4' })).seed).toBe(4)
  const { all } = await workspace.command(['agentic', '--seed', 'flag'], { WIREBENCH_SEED: '4' })
  expect(all).toBe('WIREBENCH_SEED (--seed) is "flag": expected a whole number, 0 or more.')
})

test.for(['utf8', 'utf16le'])(
  '.env and the config file work with a BOM and CRLF, in %s',
  async (encoding, { workspace }) => {
    const save = (name, text) => workspace.write(name, Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, encoding))
    save('.env', `export AGENTIC_RUNS=3 # few\n\n# a note\nAGENTIC_TASKS = "core, forms"\nOWL_BROWSER_TOKEN='a#b c'\n`)
    save(
      'wirebench.config.ts',
      "import { defineConfig } from 'wirebench'\nexport default defineConfig({ settings: { seed: 7 } })\n",
    )
    expect(await workspace.settings()).toMatchObject({ runs: 3, tasks: ['core', 'forms'], owlToken: 'a#b c', seed: 7 })
  },
)

test("the config's own code sees .env, and a folder of that name is passed over", async ({ workspace }) => {
  workspace.write('.env', 'WHO=dotenv')
  // What the config leaves open must not keep the command from ending.
  workspace.write('wirebench.config.ts', 'setInterval(() => {}, 1000); throw new Error(process.env.WHO)')
  expect(await workspace.wirebench(['doctor'])).toMatchObject({
    exitCode: 2,
    all: expect.stringMatching(/loaded: dotenv$/),
  })
  mkdirSync(workspace.path('python/.env'), { recursive: true })
  workspace.dir = workspace.path('python')
  expect((await workspace.settings()).seed).toBe(1)
})

test('a token is redacted, unless it is a word that stands for having none', async ({ workspace }) => {
  const shown = async (token) =>
    (await workspace.settings({ AGENTIC_AUTH_TOKEN: token })).secrets.redact(`display: ${token}`)
  expect([await shown('none'), await shown('nonesuch')]).toEqual(['display: none', 'display: [redacted]'])
})

test.for([
  [{ AGENTIC_RUNS: 'five' }, 'AGENTIC_RUNS (--runs) is "five": expected a whole number, 1 or more.'],
  [{ AGENTIC_TASK_TIMEOUT: '0' }, 'AGENTIC_TASK_TIMEOUT (--task-timeout) is "0": expected seconds'],
  [{ OWL_BROWSER_URL: 'localhost:80' }, 'OWL_BROWSER_URL is "localhost:80": expected a URL that starts with http://'],
  [{ AGENTIC_FIXTURE_BASE_URL: 'box' }, 'AGENTIC_FIXTURE_BASE_URL is "box": expected a URL with no path'],
  [{ AGENTIC_OWL_TRANSPORT: 'sse' }, 'AGENTIC_OWL_TRANSPORT is "sse": expected one of http, stdio.'],
  [{ WIREBENCH_SHARD: '5/4' }, 'WIREBENCH_SHARD (--shard) is "5/4": expected a shard'],
  [
    { AGENTIC_STACKS: 'nightmare' },
    'AGENTIC_STACKS (--stacks) names "nightmare", which is unknown. Choose from: owl, playwright',
  ],
  [{ AGENTIC_STACKS: 'owl@2' }, 'names "owl@2", but owl is not installed from npm'],
  [{ AGENTIC_TASKS: 'cor' }, 'AGENTIC_TASKS (--tasks) names "cor", which is unknown. Choose from: all, core'],
  [{ WIREBENCH_CONFIG: 'gone.ts' }, 'gone.ts, which is not a file'],
  [{ WIREBENCH_STORAGE_STATE: 'gone.json' }, 'WIREBENCH_STORAGE_STATE (--storage-state) names'],
])('%j gives one message', async ([env, message], { workspace }) => {
  const error = await workspace
    .settings(env)
    .then((settings) => selectStacks(settings) && selectTasks(settings))
    .catch((thrown) => thrown)
  expect(error).toBeInstanceOf(UsageError)
  expect(error.message).toContain(message)
  expect(error.message).not.toContain('\n')
})

test.for([
  ['export default { settings: { run: 3 } }', /settings names "run", which is unknown\. Choose from: .*runs/],
  ['export default { settings: { runs: 0 } }', /settings\.runs in the config file is 0/],
  ["export default { stacks: [{ id: 'a' }] }", /expected one of command, package, url, cli and extends\n.*stacks\[0\]/],
  ["export default { tasks: [{ id: 'a', prompt: 'p' }] }", /an expect, a check or both/],
  ['export const stacks = []', /has no default export/],
  ['export default {', /could not be loaded/],
])('the config "%s" is refused', async ([source, message], { workspace }) => {
  workspace.write('wirebench.config.ts', source)
  await expect(workspace.settings()).rejects.toThrow(message)
})

test('a file in a Windows code page is refused at its first such character', async ({ workspace }) => {
  workspace.write('.env', Buffer.from('AGENTIC_RUNS=2\r\nAGENTIC_MODEL=café', 'latin1'))
  await expect(workspace.settings()).rejects.toThrow('.env:2: this line has a character that is not UTF-8')
  workspace.write('.env', 'AGENTIC_MODEL=caf\uFFFD')
  expect((await workspace.settings()).models).toEqual(['caf\uFFFD'])
})

test('a file over the limit is refused', async ({ workspace }) => {
  workspace.write('big.yaml', Buffer.alloc(LIMITS.inputFileBytes + 1, '#'))
  await expect(selectTasks(await workspace.settings({ WIREBENCH_TASKS_FILE: 'big.yaml' }))).rejects.toThrow(
    'has 8388609 bytes, and the limit for WIREBENCH_TASKS_FILE (--tasks-file) is 8388608',
  )
})

test.for([
  ['AGENTIC_RUN=2', /\.env: AGENTIC_RUN is not a setting\. Did you mean AGENTIC_RUNS\?$/],
  ['agentic_runs=2', /Did you mean AGENTIC_RUNS\?$/],
  ['WIREBENCH_RUNS=2', /Did you mean AGENTIC_RUNS\?$/],
  ['CHROME_BINN=x', /Did you mean CHROME_BIN\?$/],
  ['WIREBENCH_COLOUR=red', /WIREBENCH_COLOUR is not a setting\. docs/],
  ['A=1\nset AGENTIC_RUNS=2', /\.env:2: this line is not read\. Write it as AGENTIC_RUNS=value\.$/],
  ['DATABASE_URL=x\nPORT=1\n# AGENTIC_RUNS=2\nAGENTIC_RUNS=', /^$/],
])('%j in .env gets the word %s', async ([text, word], { workspace }) => {
  const heard = hearWarnings()
  workspace.write('.env', text)
  expect((await workspace.settings()).runs).toBeUndefined()
  expect(heard()).toMatch(word)
})
