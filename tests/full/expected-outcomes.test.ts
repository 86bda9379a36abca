import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { builtInStacks, furtherStacks } from '../../setup/stacks/table.ts'
import { ROOT, test } from '../support/workspace.ts'
import { outcomePages } from './abilities-page.ts'
import { LEARNED_FAILURES, STACKS } from './expected-outcomes.ts'
import { PARTS } from './recorded.ts'
import { surprisesIn } from './surprises.ts'

test('the table has every built-in stack that needs no setting, and names only real tasks', async ({ workspace }) => {
  const settings = await workspace.settings()
  const able = builtInStacks.map((define) => define(settings)).filter(({ unavailable }) => !unavailable)
  expect(STACKS).toEqual(expect.arrayContaining(able.map(({ id }) => id)))
  for (const { ids, failures: byStack } of PARTS) {
    const rows = Object.values(byStack).flatMap((own) => Object.entries(own))
    expect(rows.filter(([task, { reason, cause }]) => !(ids.includes(task) && reason && cause))).toEqual([])
  }
})

test('every further MCP stack has its outcomes recorded', () => {
  const further = furtherStacks.filter(({ kind }) => kind !== 'cli').map(({ id }) => id)
  expect(Object.keys(LEARNED_FAILURES)).toEqual(further)
})

test('the pages of abilities and failures are what "npm run generate" writes', async () => {
  for (const [path, text] of Object.entries(await outcomePages()))
    expect(readFileSync(join(ROOT, path), 'utf8')).toBe(text)
})

test.for([
  ['book-upc-table', 'correct', null, []],
  ['shadow-closed-button', 'gave_up', 'playbook_stuck', []],
  ['book-upc-table', 'wrong', 'wrong_answer', ['expected correct, and got wrong (wrong_answer)']],
  ['shadow-closed-button', 'correct', null, ['closed shadow root), and got correct']],
  ['shadow-closed-button', 'gave_up', 'declined', ['and got gave_up (declined)']],
])('%s ending as %s (%s) gives the surprises %j', ([task, outcome, outcome_reason, expected]) => {
  const results = [{ agent: 'scripted', stack: 'playwright', task, run_details: [{ outcome, outcome_reason }] }]
  expect(surprisesIn({ results }, ['playwright'], [task])).toEqual(
    expected.map((text) => expect.stringContaining(text)),
  )
})

test('a cell that did not run is a surprise', () => {
  expect(surprisesIn({ results: [] }, ['playwright'], ['book-upc-table'])).toEqual([
    'book-upc-table on playwright: expected correct, and it did not run',
  ])
})
