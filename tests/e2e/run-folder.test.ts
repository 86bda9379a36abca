import { globSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { expect } from 'vitest'
import { paperStack, runsOf } from '../support/stacks.ts'
import { test } from '../support/workspace.ts'

const env = { AGENTIC_STACKS: 'paper', AGENTIC_TASKS: 'book-upc-table,quote-form-submit' }
const withoutDate = (document) => ({ ...document, generated_at: null })

test('a filtered or empty run publishes nothing, and a replay needs only the moved folder', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack()] })
  const first = await workspace.command(['--agentic'], env)
  expect(first.exitCode, 'a failed cell is data').toBe(0)
  const published = workspace.read('output/agentic.json')

  const filtered = await workspace.vitest(['run', '--project=agentic', '--reporter=dot', '-t', 'quote-form'], env)
  expect(filtered.exitCode, 'under plain Vitest a red cell fails the run').toBe(1)
  expect(filtered.all).toMatch(/\[1\/1\][^]*scratch run/)
  expect(workspace.read('output/agentic.json')).toBe(published)
  expect(readdirSync(workspace.path('output/runs'))).toHaveLength(2)

  const empty = await workspace.suite('agentic', { ...env, AGENTIC_STACKS: 'owl' })
  expect([empty.exitCode, empty.all]).toEqual([3, expect.stringMatching(/Nothing ran[^]*nothing was published/)])
  expect(workspace.read('output/agentic.json')).toBe(published)

  renameSync(workspace.path('output'), workspace.path('moved'))
  for (const name of ['wirebench.config.ts', 'moved/agentic.json']) rmSync(workspace.path(name))
  const noBrowser = { CHROME_BIN: '/no/browser' }
  expect((await workspace.command(['agentic', '--replay=latest', '--output=moved'], noBrowser)).exitCode).toBe(0)
  expect(withoutDate(workspace.json('moved/agentic.json'))).toEqual(withoutDate(JSON.parse(published)))

  rmSync(workspace.path(`moved/${runsOf(JSON.parse(published))[0].evidence}`), { recursive: true })
  const before = globSync('moved/runs/**/seal.json', { cwd: workspace.dir })
  const partial = await workspace.suite('agentic', { ...noBrowser, WIREBENCH_REPLAY: 'latest', OUTPUT_DIR: 'moved' })
  expect([partial.exitCode, partial.all]).toEqual([3, expect.stringContaining('1 of 2 cells have no evidence')])
  expect(workspace.json('moved/agentic.json').harness).toMatchObject({ complete: false, recorded_cells: 1 })
  expect(globSync('moved/runs/**/seal.json', { cwd: workspace.dir })).toEqual(before)
})

test.for([
  [['--stacks=playwrite'], {}, /AGENTIC_STACKS.*"playwrite".*playwright, chrome-devtools/],
  [['--agents=robot'], {}, /AGENTIC_AGENTS.*"robot".*scripted/],
  [['--tasks=nope'], {}, /AGENTIC_TASKS.*"nope".*core/],
  [['--runs=many'], {}, /AGENTIC_RUNS.*"many".*whole number/],
  [[], { OWL_BROWSER_URL: 'owl:8080' }, /OWL_BROWSER_URL.*"owl:8080".*http:\/\//],
  [['--resume'], {}, /holds no agentic run/],
])('%j %j stops with one message before anything starts', async ([args, variables, message], { workspace }) => {
  const { exitCode, all } = await workspace.command(['agentic', ...args], variables)
  expect([exitCode, all.split('\n')]).toEqual([2, [expect.stringMatching(message)]])
  expect(workspace.exists('output')).toBe(false)
})

test('a dry run of all suites gives each plan, and writes nothing', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack()] })
  const { exitCode, all } = await workspace.command(['all', '--dry-run', '--browsers=playwright'], env)
  expect(exitCode, all).toBe(0)
  expect(all.match(/^\w+:$|^Plan/gm)).toEqual(
    ['agentic:', 'fidelity:', 'bench:', 'detection:', 'engines:'].flatMap((suite) => [suite, 'Plan']),
  )
  expect(workspace.exists('output')).toBe(false)
})

test('a stack that cannot start is skipped with its own last words, and the rest run', async ({ workspace }) => {
  const broken = {
    id: 'broken',
    command: process.execPath,
    args: ['-e', 'console.error("no licence"); process.exit(4)'],
  }
  workspace.config({ stacks: [broken, paperStack()] })
  const { exitCode, all } = await workspace.suite('agentic', {
    AGENTIC_STACKS: 'broken,paper',
    AGENTIC_TASKS: 'restricted-figure',
  })
  expect(exitCode, all).toBe(3)
  const document = workspace.json('output/agentic.json')
  expect(document.stacks[0]).toMatchObject({
    skipped: true,
    reason: expect.stringContaining('exited with code 4: no licence'),
  })
  expect(runsOf(document)).toMatchObject([{ stack: 'paper', correct: true }])
})
