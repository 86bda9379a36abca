import { expect } from 'vitest'
import { SUITES } from '../../../specs/suites.ts'
import { compareOutputs } from '../../../reporters/compare/compare.ts'
import { test as base } from '../../support/workspace.ts'
import { cellsOn, publishCells } from '../agentic/made-up.ts'

const test = base.extend({
  compare: ({ workspace }, use) =>
    use(async (before, after) => {
      workspace.write('base/agentic.json', JSON.stringify(before))
      workspace.write('head/agentic.json', JSON.stringify(after))
      const { text } = await compareOutputs(
        SUITES,
        { base: workspace.path('base'), head: workspace.path('head'), output: workspace.dir },
        { pairs: [], thresholds: { correctness: 0, tokens: 5, calls: 5, time: null } },
      )
      return { ...workspace.json('compare.json'), text }
    }),
})

const run = (tasks, fieldsOf, options, runs) => publishCells(cellsOn('a', tasks, fieldsOf, runs), options).document
const first = (count, fields, rest) => (task) => (task < count ? fields : rest)
const USUAL = { tokens: 618 }

test('3 of 90 tasks that go from 618 to 83,339 tokens are a named regression', async ({ compare, workspace }) => {
  const result = await compare(
    run(90, () => USUAL),
    run(90, first(3, { tokens: 83_339 }, { tokens: 500 })),
  )
  expect(result.verdict).toBe('regression')
  expect(result.arms[0].measures[1]).toMatchObject({ name: 'Task tokens', moved: { length: 3 } })
  for (const text of [result.text, workspace.read('compare.md')]) expect(text).toMatch(/task.*2.*rose.*618.*83,339/)
})

test.for([
  [1, { ...USUAL, calls: 30 }, 'regression'],
  [3, { tokens: 900 }, 'regression'],
  [2, { tokens: 1200, calls: 5 }, 'pass'],
  [2, { tokens: 671 }, 'pass'],
])('%i scripted tasks at %o: %s', async ([count, fields, verdict], { compare }) => {
  expect(
    (
      await compare(
        run(30, () => USUAL),
        run(30, first(count, fields, USUAL)),
      )
    ).verdict,
  ).toBe(verdict)
})

test.for([
  [5, 'regression'],
  [2, 'pass'],
])('a model task that soars in all %i runs: %s', async ([runs, verdict], { compare }) => {
  const side = (tokens) => run(10, first(1, { model: 'm', tokens }, { model: 'm' }), {}, runs)
  expect((await compare(side(618), side(83_339))).verdict).toBe(verdict)
})

test('a changed playbook or dialect is not charged to the stack', async ({ compare }) => {
  const side = (tokens, script, dialect_code_sha256) => {
    const document = run(6, first(1, { tokens }, USUAL), { probes: { a: { dialect_code_sha256 } } })
    document.tasks[0].script_sha256 = script
    return document
  }
  const before = side(618, 'one', 'one')
  expect(await compare(before, side(9000, 'two', 'one'))).toMatchObject({
    verdict: 'pass',
    arms: [{ not_compared: ['task-0'] }],
  })
  expect(await compare(before, side(9000, 'one', 'two'))).toMatchObject({
    verdict: 'not_valid',
    text: expect.stringContaining('its dialect'),
  })
  expect(await compare(side(618, null, null), side(9000, 'two', 'two'))).toMatchObject({
    verdict: 'regression',
    text: expect.stringContaining('could not be checked'),
  })
})

test('old scoring, another transport and a claimed version are each told', async ({ compare }) => {
  const probes = { a: { transport: 'http', launch: { url: 'http://localhost/' }, version_source: 'server' } }
  const { arms, text } = await compare(run(6, undefined, { scoring: 1 }), run(6, undefined, { probes }))
  expect(arms[0].measures.map(({ name }) => name)).toEqual([
    'Pass rate',
    'Payload tokens',
    'Model tokens',
    'Calls',
    'Schema tokens',
  ])
  expect(text).toMatch(/1 \(self-reported\)[^]*Times are not compared[^]*version 1 in BASE[^]*--replay latest/)
})
