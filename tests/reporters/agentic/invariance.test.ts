import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { section } from '../../../reporters/agentic/section.ts'
import { cellsOn, publishCells } from './made-up.ts'

const SEEDED = { seed: 20_261_227, numRuns: 15 }
const TASKS = 8

const cell = fc.record({
  outcome: fc.constantFrom('correct', 'correct', 'correct', 'wrong', 'timeout'),
  tokens: fc.integer({ min: 1, max: 90_000 }),
  calls: fc.integer({ min: 1, max: 30 }),
  duration_ms: fc.integer({ min: 100, max: 9000 }),
})
const arm = fc.array(cell, { minLength: TASKS, maxLength: TASKS })
const name = fc.oneof(
  fc.stringMatching(/^[a-z][\w.-]{0,12}$/),
  fc.constantFrom('constructor', 'baseline', 'scripted', '7'),
)

/** Every figure that is published of one stack alone, in the JSON and in the report. */
function figuresOf(id, arms) {
  const { document } = publishCells(arms.flatMap(([stack, cells]) => cellsOn(stack, TASKS, (task) => cells[task])))
  const { scorecards, blocks } = section(document, '')
  const { stack: _, rank: __, ...summary } = document.summary.find(({ stack }) => stack === id)
  const [scatter, bars, table] = ['scatter', 'bars', 'table'].map((kind) => blocks.find((block) => block.kind === kind))
  const { tokens, rate, interval } = scatter.points.find(({ stack }) => stack === id) ?? {}
  return {
    summary,
    results: document.results.filter(({ stack }) => stack === id).map((result) => ({ ...result, stack: null })),
    scores: scorecards.find(({ stack }) => stack === id).scores,
    point: { tokens, rate, interval },
    bar: bars.bars.find(({ stack }) => stack === id).values,
    row: table.rows.find(([{ text }]) => text === id).slice(1),
  }
}

test("no name, no order of arms and no rival moves a stack's figures", async () => {
  await fc.assert(
    fc.property(arm, name, fc.array(arm, { maxLength: 3 }), fc.nat(), (own, id, others, place) => {
      const rivals = others.map((cells, index) => [`Rival${index}`, cells])
      expect(figuresOf(id, rivals.toSpliced(place % (rivals.length + 1), 0, [id, own]))).toEqual(
        figuresOf('a', [['a', own]]),
      )
    }),
    SEEDED,
  )
})

test('a pair of stacks has one estimate, whichever comes first and whoever else runs', async () => {
  const pairOf = (arms) =>
    publishCells(
      arms.flatMap(([stack, cells]) => cellsOn(stack, TASKS, (task) => cells[task])),
    ).document.comparisons.find(({ stack, against }) => stack !== 'c' && against !== 'c').task_tokens
  await fc.assert(
    fc.property(arm, arm, arm, (a, b, c) => {
      const [one, other] = [
        pairOf([
          ['a', a],
          ['b', b],
        ]),
        pairOf([
          ['c', c],
          ['b', b],
          ['a', a],
        ]),
      ]
      expect(other.n).toBe(one.n)
      expect(1 / (other.estimate ?? 1)).toBeCloseTo(one.estimate ?? 1, 9)
      expect(1 / (other.interval?.high ?? 1)).toBeCloseTo(one.interval?.low ?? 1, 9)
    }),
    SEEDED,
  )
})

test('task tokens are one statistic in the JSON, the terminal, the scorecard, the table, the chart and the finding', () => {
  const { document, text } = publishCells([
    ...cellsOn('a', 7, (task) => ({ tokens: 100 * 2 ** task })),
    ...cellsOn('b', 7, (task) => ({ tokens: 50, outcome: task < 2 ? 'correct' : 'wrong' })),
  ])
  const { scorecards, blocks, findings } = section(document, '')
  const table = blocks.find(({ kind }) => kind === 'table')
  expect(document.summary[0].task_tokens_median_correct_runs).toBe(8000)
  expect(text).toMatch(/Task tokens +With a cache +Result tokens[^]*\na 1 .* 8,000 +3,200 +800 /)
  expect(scorecards[0].scores.find(({ measure }) => measure === 'task_tokens').value).toBe(8000)
  expect(table.rows[0][table.head.indexOf('Task tokens')].value).toBe(8000)
  expect(blocks.find(({ kind }) => kind === 'scatter').points[0].tokens).toBe(8000)
  expect(findings[1].text).toContain('500 on b (50 result tokens) and 8,000 on a (800 result tokens)')
})
