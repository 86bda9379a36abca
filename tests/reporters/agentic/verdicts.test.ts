import { expect, test } from 'vitest'
import { section } from '../../../reporters/agentic/section.ts'
import { judgeTogether } from '../../../reporters/statistics/paired.ts'
import { cellsOn, publishCells } from './made-up.ts'

const failedGates = (cells) =>
  section(publishCells(cells).document, '').gates.flatMap(({ id, passed }) => (passed ? [] : id))

test('the stack with short texts and large structured content is not called the cheapest', () => {
  const { document } = publishCells([
    ...cellsOn('plain', 8, (task) => ({ tokens: 2000 + task })),
    ...cellsOn('structured', 8, (task) => ({ tokens: 5000 + task * 9, text_tokens: 1200, payload_total_tokens: 1200 })),
  ])
  expect(section(document, '').findings[1].text).toContain('plain took 60% fewer task tokens than structured')
})

test('it is said where a prompt cache changes the order, and only there', () => {
  const said = (cached_task_tokens) => {
    const { document, text } = publishCells([{ stack: 'a' }, { stack: 'b', tokens: 2000, cached_task_tokens }])
    const sentence = 'A prompt cache changes the order: with one, b is cheaper than a.'
    return [text.includes(sentence), section(document, '').findings[1].text.includes(sentence)]
  }
  expect([said(3000), said(5000)]).toEqual([
    [true, true],
    [false, false],
  ])
})

test('a stack that a prompt cache moves past many others is named once', () => {
  const others = ['a', 'b', 'c', 'd', 'e'].map((stack) => ({ stack }))
  const { text } = publishCells([...others, { stack: 'f', tokens: 2000, cached_task_tokens: 3000 }])
  expect(text).toMatch(/with one, f is cheaper than a, b, c,? and 2 more\.\n/)
})

test('seven variants of one page are one unit, so failing them all ranks nothing', () => {
  const cells = ['a', 'b'].flatMap((stack) => [
    ...cellsOn(stack, 7, (task) => ({ task: `parcel-code-${task}`, outcome: stack === 'a' ? 'correct' : 'wrong' })),
    ...cellsOn(stack, 7),
  ])
  const [then, now] = [1, 2].map((scoring) => publishCells(cells, { scoring }).document)
  expect(then.comparisons[0].correct_rate).toMatchObject({ n: 14, estimate: -0.5, verdict: 'lower' })
  expect(now.comparisons[0].correct_rate).toMatchObject({ n: 14, estimate: -0.5, verdict: 'not_distinguishable' })
  expect(now.summary[1].correct_interval.low).toBeLessThan(then.summary[1].correct_interval.low)
  expect(new Set(now.tasks.map(({ family }) => family)).size).toBe(8)
})

test('a clustered difference has the textbook standard error', () => {
  const units = [[0.2, 0.4, 0.3], [0.1], [-0.1, 0], [0.3], [0.05], [0.15]]
  const paired = {
    scale: 'difference',
    pairs: units.flatMap((unit, family) => unit.map((value) => [0, value, `${family}`])),
  }
  const { estimate, interval } = judgeTogether([paired])(paired)
  const mean = 1.4 / 9
  const scatter = units.reduce((sum, unit) => sum + unit.reduce((own, value) => own + value - mean, 0) ** 2, 0)
  expect(estimate).toBeCloseTo(mean, 12)
  expect(interval.high - estimate).toBeCloseTo((2.570_582 * Math.sqrt((scatter * 6) / 5)) / 9, 5)
})

const STDIO = { transport: 'stdio', launch: { command: 'node', args: ['--output-dir=/cdp/files'] } }

test.for([
  ['a URL', { transport: 'http', launch: { url: 'http://localhost:1/mcp' } }, 0],
  ['a CDP flag', { transport: 'stdio', launch: { command: 'node', args: ['--cdp-endpoint={setUp}'] } }, 0],
  ['a CDP variable', { transport: 'stdio', launch: { command: 'node', env: { AGENT_BROWSER_CDP: '9222' } } }, 0],
  ['its own browser', STDIO, 6],
])('a stack with %s is paired on time with one that starts cold in this many tasks', ([, b, pairs]) => {
  const { document } = publishCells([...cellsOn('a', 6), ...cellsOn('b', 6)], { probes: { a: STDIO, b } })
  expect(document.comparisons[0]).toMatchObject({ duration_ms: { n: pairs }, task_tokens: { n: 6 } })
  expect(document.harness.notes.join().includes('Their times are not paired')).toBe(pairs === 0)
})

test('too few independent tasks fail a gate', () => {
  expect(failedGates(cellsOn('a', 6))).toEqual([])
  expect(failedGates(cellsOn('a', 5))).toEqual(['enough_evidence'])
  expect(failedGates(cellsOn('a', 7, (task) => ({ task: `parcel-code-${task}` })))).toEqual(['enough_evidence'])
})

test.for([{ tool_calls: { transport: 3, client: 4 } }, { unread_messages: 1 }])(
  'with a model, %j fails a gate',
  (fault) => {
    const cells = cellsOn('a', 6, (task, run) => ({ model: 'small', ...(task + run === 0 && fault) }), 5)
    expect(failedGates(cells)).toEqual(['witnesses_agree'])
  },
)
