import { expect, test } from 'vitest'
import { section } from '../../../reporters/agentic/section.ts'
import { reportData } from '../../../reporters/report/data.ts'
import { summaryOf } from '../../../reporters/report/summary.ts'
import { cellsOn, publishCells } from './made-up.ts'

const overviewOf = (cells) => section(publishCells(cells).document, '').overviews[0]
const spread =
  (base, wobble = 0.01) =>
  (task) =>
    Math.round(base * (1 + task) * (1 + Math.sin(task * base) * wobble))

test('each measure has its own leader, with the margin over the next and its interval', () => {
  const arm = (stack, tokens, time, failures) =>
    cellsOn(stack, 20, (task) => ({
      tokens: spread(tokens)(task),
      duration_ms: spread(time)(task),
      outcome: task < failures ? 'wrong' : 'correct',
    }))
  const { leads, rows } = overviewOf([
    ...arm('a', 2000, 3000, 0),
    ...arm('b', 1000, 1500, 10),
    ...arm('c', 4000, 1000, 10),
  ])
  expect(leads).toMatchObject([
    {
      title: 'Most correct',
      stacks: ['a'],
      certainty: 'clear',
      text: expect.stringMatching(/^a is \+50 pts \(\+\d+ to/),
    },
    {
      title: 'Cheapest',
      stacks: ['b'],
      certainty: 'clear',
      text: expect.stringMatching(/^b is −50% \(.*against a, over 10/),
    },
    {
      title: 'Fastest',
      stacks: ['c'],
      certainty: 'clear',
      text: expect.stringMatching(/^c is −3[34]% \(−3\d% to −3\d%\) against b/),
    },
  ])
  expect(rows.map(({ stack }) => stack)).toEqual(['a', 'b', 'c'])
})

test('a stack that solved only the cheap tasks has the lowest median, and is not the cheapest', () => {
  const { leads, rows } = overviewOf([
    ...cellsOn('all', 30, (task) => ({ tokens: spread(1000)(task) })),
    ...cellsOn('few', 30, (task) => ({ tokens: spread(1500)(task), outcome: task < 8 ? 'correct' : 'wrong' })),
  ])
  expect(rows[1].figures[1].value).toBeLessThan(rows[0].figures[1].value)
  expect(leads[1]).toMatchObject({ stacks: ['all'], certainty: 'clear' })
})

test('the summary says which leads are too close to call', () => {
  const cells = [
    ...cellsOn('a', 12, (task) => ({ tokens: spread(500)(task) })),
    ...cellsOn('b', 12, (task) => ({ tokens: spread(1000)(task) })),
  ]
  const sections = [{ suite: 'agentic', file: 'agentic.json', ...section(publishCells(cells).document, '') }]
  const summary = summaryOf(reportData({ sections, leftOut: [], notRun: [] }))
  expect(summary).toMatch(/Most correct:\*\* a and b \\?\(too close to call/)
  expect(summary).toContain('Cheapest:** a. ')
})

test('a tie is a tie, without the stacks that are behind, and what was not paired has no leader', () => {
  const arm = (stack, tokens) => cellsOn(stack, 12, (task) => ({ tokens: spread(tokens, 0.2)(task), contended: true }))
  const { leads } = overviewOf([...arm('a', 1000), ...arm('b', 1001), ...arm('c', 5000)])
  expect(leads.map(({ stacks, certainty }) => [stacks.toSorted(), certainty])).toEqual([
    [['a', 'b', 'c'], 'unclear'],
    [['a', 'b'], 'unclear'],
    [[], 'not_compared'],
  ])
  expect(leads[0].text).toBe('a is level with b over 12 tasks.')
})

test('a wide gap that is no lead for want of tasks says so', () => {
  const { leads } = overviewOf([...cellsOn('a', 2, () => ({})), ...cellsOn('b', 2, () => ({ outcome: 'wrong' }))])
  expect(leads[0]).toMatchObject({
    certainty: 'unclear',
    text: 'a is +100 pts against b, over 2 tasks, which is too few to tell.',
  })
})
