import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { taskIdsBySet } from '../../fixtures/tasks/bank.ts'
import { builtInStacks, furtherStacks } from '../../setup/stacks/table.ts'
import { ROOT, test } from '../support/workspace.ts'
import { ABILITIES_PAGE, abilitiesPage } from './abilities-page.ts'
import { FAILURES, LEARNED_FAILURES, STACKS } from './expected-outcomes.ts'
import { OTHER_FORMS } from './other-forms.ts'
import { PARTS } from './recorded.ts'
import { surprisesIn } from './surprises.ts'

const read = (path) => readFileSync(join(ROOT, path), 'utf8')
const TASKS = [...taskIdsBySet().values()].flat()
const solved = (stack, tasks) => tasks.filter((task) => !FAILURES[stack][task]).length
const failures = STACKS.flatMap((stack) =>
  Object.entries(FAILURES[stack]).map(([task, own]) => ({ stack, task, ...own })),
)

/** The rows of the table whose head starts with these words. */
function rowsUnder(head, page = 'docs/tasks.md') {
  const table = read(page)
    .split('\n\n')
    .find((block) => block.startsWith(head))
  return table
    .split('\n')
    .slice(2)
    .map((line) =>
      line
        .replaceAll('`', '')
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    )
}

test('the table has every built-in stack that needs no setting, and names only real tasks', async ({ workspace }) => {
  const settings = await workspace.settings()
  const able = builtInStacks.map((define) => define(settings)).filter(({ unavailable }) => !unavailable)
  expect(STACKS).toEqual(expect.arrayContaining(able.map(({ id }) => id)))
  for (const { ids, failures: byStack } of PARTS) {
    const rows = Object.values(byStack).flatMap((own) => Object.entries(own))
    expect(rows.filter(([task, { reason, cause }]) => !(ids.includes(task) && reason && cause))).toEqual([])
  }
})

test("the README's counts of solved tasks are the table's", () => {
  const [, total, claims] = /On \[all (\d+) tasks\]\S+ the scripted agent solves (.*?)\.\n/s.exec(read('README.md'))
  expect(Number(total)).toBe(TASKS.length)
  const counts = Array.from(claims.matchAll(/(\d+)\s+through/g), ([, count]) => Number(count))
  expect(counts).toEqual(STACKS.map((stack) => solved(stack, TASKS)))
})

test("the manual's counts for each set, and its list of failures, are the table's", () => {
  let set
  const shown = rowsUnder('| Set | Stack | Correct').map(
    ([own, stack, correct]) => `${(set = own || set)} ${stack} ${correct}`,
  )
  const counted = [...taskIdsBySet(), ['all', TASKS]].flatMap(([name, tasks]) =>
    STACKS.map((stack) => [name, stack, `${solved(stack, tasks)}/${tasks.length}`].join(' ')),
  )
  expect(new Set(shown)).toEqual(new Set(counted))
  const listed = rowsUnder('| Stack | Task | Outcome').flatMap(([stack, tasks, outcome]) =>
    tasks.split(', ').map((task) => `${stack} ${task} ${outcome.split(',')[0]}`),
  )
  expect(listed.sort()).toEqual(failures.map(({ stack, task, outcome }) => `${stack} ${task} ${outcome}`).sort())
})

test('every further MCP stack is recorded, and the manual has its count and each failure with its owner and cause', () => {
  const recorded = Object.entries(LEARNED_FAILURES)
  expect(recorded.map(([stack]) => stack)).toEqual(
    furtherStacks.filter(({ kind }) => kind !== 'cli').map(({ id }) => id),
  )
  const counts = recorded.map(([stack, own]) => {
    const ours = Object.values(own).filter(({ owner }) => owner === 'wirebench').length
    return [stack, `${TASKS.length - Object.keys(own).length}/${TASKS.length - ours}`, String(ours)]
  })
  expect(rowsUnder('| Stack | Correct', 'docs/dialects.md').map((row) => row.slice(0, 3))).toEqual(counts)
  const listed = rowsUnder('| Stack | Task', 'docs/dialects.md').flatMap(([stack, tasks, owner, cause]) =>
    tasks.split(', ').map((task) => [stack, task, owner, cause]),
  )
  expect(listed).toEqual(
    recorded.flatMap(([stack, own]) =>
      Object.entries(own).map(([task, { owner, cause }]) => [stack, task, owner, cause]),
    ),
  )
})

test("the manual has each other form's count, and its failures by owner", () => {
  const owedTo = (own, who) =>
    Object.keys(own)
      .filter((task) => own[task].owner === who)
      .join(', ')
  const rows = rowsUnder('| Stack | Correct', 'docs/stacks.md')
  expect(rows.map(([stack, correct, , , theirs, ours]) => [stack, correct, theirs, ours])).toEqual(
    Object.entries(OTHER_FORMS).map(([stack, own]) => [
      stack,
      `${TASKS.length - Object.keys(own).length}/${TASKS.length}`,
      owedTo(own, 'stack'),
      owedTo(own, 'wirebench'),
    ]),
  )
})

test('the page of abilities is what "npm run generate" writes', async () => {
  expect(readFileSync(ABILITIES_PAGE, 'utf8')).toBe(await abilitiesPage())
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
