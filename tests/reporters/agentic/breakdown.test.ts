import { stripVTControlCharacters } from 'node:util'
import { expect, test } from 'vitest'
import { section } from '../../../reporters/agentic/section.ts'
import { plannedTaskSchema } from '../../../specs/agentic/plan-schema.ts'
import { blank, cellsOn, publishCells } from './made-up.ts'

const TASKS = [
  { set: 'core', abilities: ['drag', 'reading'] },
  { set: 'miniwob', abilities: ['drag'] },
  { set: 'miniwob', abilities: ['drag', 'sight'], chance: 0.5 },
].map((fields, index) => ({
  ...blank(plannedTaskSchema),
  id: `task-${index}`,
  prompt_text: `task-${index}`,
  ...fields,
}))

/** Stack a passes all, and stack b only the task that guessing can pass. */
function published(model, tasks = TASKS) {
  const cells = [
    ...cellsOn('a', 3, () => ({ model })),
    ...cellsOn('b', 3, (task) => ({ model, outcome: task === 2 ? 'correct' : 'wrong' })),
  ]
  return publishCells(
    cells.filter(({ task }) => tasks.some(({ id }) => id === task)),
    { plan: { tasks } },
  )
}

const shares = (lines, key) =>
  lines.map((line) => `${line[key]} ${line.stack} ${line.correct_runs}/${line.graded_runs}`)

test('a task that guessing can pass is out of the totals and the pairs, and has its own line', () => {
  const { document, text } = published('lucky')
  expect(document.summary.map(({ stack, correct_rate, graded_runs }) => [stack, correct_rate, graded_runs])).toEqual([
    ['a', 1, 2],
    ['b', 0, 2],
  ])
  expect(document.comparisons[0].correct_rate.n).toBe(2)
  expect(document.results).toHaveLength(6)
  expect(document.by_set.filter(({ chance }) => chance === 0.5).map(({ correct_runs }) => correct_runs)).toEqual([1, 1])
  expect(stripVTControlCharacters(text)).toMatch(
    /core +miniwob +miniwob, guessable\n.*\na +1\/1 +1\/1 +1\/1\nb +0\/1 +0\/1 +1\/1\n/,
  )
  expect(document.harness.notes.join()).toContain(
    'Guessing can pass 1 task of this run. The totals and the comparisons leave',
  )
})

test('sets that do not fit across the terminal go on in a second table', () => {
  const tasks = TASKS.map((task, index) => ({ ...task, set: `${'long-'.repeat(6)}${index}` }))
  const lines = stripVTControlCharacters(published('lucky', tasks).text).split('\n')
  const heads = lines.filter((line) => line.startsWith('Correct by set'))
  expect(heads.map((head) => head.match(/\d/g).join())).toEqual(['0,1', '2'])
})

test('a run of such tasks alone keeps its totals, with a warning', () => {
  const { document } = published('lucky', TASKS.slice(2))
  expect(document.summary.map(({ graded_runs }) => graded_runs)).toEqual([1, 1])
  expect(document.harness.notes.join()).toContain('may hold lucky guesses')
})

test("a task counts under each of its abilities, and a model's guess under none", () => {
  const reading = ['reading a 1/1', 'reading b 0/1']
  expect(shares(published('lucky').document.by_ability, 'ability')).toEqual([...reading, 'drag a 2/2', 'drag b 0/2'])
  const { document } = published(null)
  expect(shares(document.by_ability, 'ability')).toEqual([
    ...reading,
    'drag a 3/3',
    'drag b 1/3',
    'sight a 1/1',
    'sight b 1/1',
  ])
  const { head, rows } = section(document).blocks.find(({ title }) => title === 'By ability: scripted')
  expect([head, rows[1].map(({ text }) => text)]).toEqual([
    ['Ability', 'a', 'b'],
    ['drag', '3 of 3', '1 of 3'],
  ])
})
