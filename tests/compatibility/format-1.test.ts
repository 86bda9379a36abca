// data/format-1 is a real output folder of evidence format 1. It is never regenerated: every release must open it as it is.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { exportRun } from '../../reporters/agentic/export/export.ts'
import { compareOutputs } from '../../reporters/compare/compare.ts'
import { writeReport } from '../../reporters/report/write.ts'
import { agentic } from '../../specs/agentic/suite.ts'
import { SUITES } from '../../specs/suites.ts'
import { runsOf } from '../support/stacks.ts'
import { test } from '../support/workspace.ts'

const STORED = join(import.meta.dirname, 'data', 'format-1')
const STORED_SUITES = SUITES.filter(({ id }) => ['agentic', 'fidelity', 'bench', 'detection', 'engines'].includes(id))

test.for(STORED_SUITES)(
  'a stored $id run replays to every field that it published',
  async ({ id: suite, file }, { workspace }) => {
    cpSync(STORED, workspace.path('output'), { recursive: true })
    const published = workspace.json(`output/${file}`)
    workspace.remove(`output/${file}`)
    const { exitCode, all } = await workspace.suite(suite, { WIREBENCH_REPLAY: 'latest' }, { report: true })
    expect(exitCode, all).toBe(0)
    expect(workspace.json(`output/${file}`).harness.scoring_version).toBe(2)
    expect(workspace.json(`output/${file}`)).toMatchObject({ ...published, generated_at: expect.any(String) })
  },
)

test('a stored folder verifies, and an altered number or a dropped result in it does not', async ({ workspace }) => {
  cpSync(STORED, workspace.path('output'), { recursive: true })
  const stored = await workspace.verify()
  expect(stored.verified, stored.all).toBe(true)
  expect(stored.all).toContain('– index.html is not checked')
  expect(stored.all).toMatch(/would correct these values:[^]*gates\[bench · enough_evidence\] is nothing, and would be/)

  for (const { file } of STORED_SUITES.filter(({ id: suite }) => suite !== 'agentic'))
    workspace.remove(`output/${file}`)
  const document = workspace.json('output/agentic.json')
  document.results[0].run_details[0].text_tokens = 7
  document.results.pop()
  delete document.cost_note
  workspace.write('output/agentic.json', JSON.stringify(document))
  const altered = await workspace.verify()
  expect(altered.verified, altered.all).toBe(false)
  expect(altered.all).toMatch(/text_tokens is 7[^]*results\[[^\]]+\] is nothing/)
  expect(altered.all).not.toContain('cost_note')
})

test('a replay gives the stored runs their result tokens and task tokens', async ({ workspace }) => {
  cpSync(STORED, workspace.path('output'), { recursive: true })
  await workspace.suite('agentic', { WIREBENCH_REPLAY: 'latest' })
  // Summed apart from wirebench. The gateway saw the site's address in each turn, where a derived count has {site}.
  const form = { task: 'quote-form-submit', result_tokens: 666 }
  const book = { task: 'book-upc-table', result_tokens: 6957 }
  expect(runsOf(workspace.json('output/agentic.json'))).toMatchObject([
    { ...form, task_tokens_basis: 'derived', task_tokens: 35_757 },
    { ...book, task_tokens_basis: 'derived', task_tokens: 40_271 },
    { ...form, task_tokens_basis: 'gateway', task_tokens: 35_807 },
    { ...book, task_tokens_basis: 'gateway', task_tokens: 40_307 },
  ])
})

test('report draws every suite of a stored folder', async ({ workspace }) => {
  cpSync(STORED, workspace.path('output'), { recursive: true })
  for (const file of ['index.html', 'report-data.json', 'publish-readiness.json']) workspace.remove(`output/${file}`)
  await writeReport(SUITES, workspace.path('output'))
  expect(workspace.json('output/publish-readiness.json').left_out).toEqual([])
  expect(workspace.json('output/report-data.json').sections.map(({ suite }) => suite)).toEqual(
    STORED_SUITES.map(({ id }) => id),
  )
  expect(workspace.read('output/index.html')).toContain('An earlier version of wirebench scored this run')
})

test('compare finds no regression between a stored folder and itself', async ({ workspace }) => {
  const thresholds = { correctness: 0, tokens: 5, calls: 5, time: null }
  const folders = { base: STORED, head: STORED, output: workspace.dir }
  const { verdict, text } = await compareOutputs(SUITES, folders, { pairs: [], thresholds })
  expect(verdict, text).toBe('pass')
  for (const { id } of STORED_SUITES) expect(workspace.read('compare.csv')).toMatch(new RegExp(`^${id},`, 'm'))
})

test('export gives a stored run its old figures, and leaves empty those that it never had', async ({ workspace }) => {
  cpSync(STORED, workspace.path('output'), { recursive: true })
  await exportRun(agentic, workspace.path('output'))
  const [head, ...lines] = workspace.read('output/export/runs.csv').trim().split('\n')
  const rows = lines.map((line) => Object.fromEntries(line.split(',').map((cell, at) => [head.split(',')[at], cell])))
  expect(rows).toMatchObject(
    ['666', '6957', '666', '6957'].map((text_tokens) => ({ text_tokens, task_tokens: '', result_tokens: '' })),
  )
  for (const { trajectory } of rows)
    expect(workspace.json(`output/export/${trajectory}`).steps.length).toBeGreaterThan(4)
})
