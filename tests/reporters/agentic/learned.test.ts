import { expect, test } from 'vitest'
import { section } from '../../../reporters/agentic/section.ts'
import { cellsOn, publishCells } from './made-up.ts'

const LOST = { outcome: 'harness_error', outcome_reason: 'not_learned' }
const probes = { a: { dialect_origin: 'learned', dialect_assisted: true }, b: { dialect_origin: 'built-in' } }

test('a run that is lost to learning is in no rate, leaves the run valid and fails one gate', () => {
  const { document, invalid } = publishCells(
    cellsOn('a', 7, (task) => (task === 0 ? LOST : {})),
    { probes },
  )
  const { gates, harnessErrors } = section(document, '')
  expect(document.summary[0]).toMatchObject({ correct_rate: 1, graded_runs: 6, not_learned_runs: 1 })
  expect([invalid, harnessErrors]).toEqual([[], []])
  expect(gates.filter(({ passed }) => !passed).map(({ id }) => id)).toEqual(['all_learned'])
})

test('the terminal says which stack has a learned dialect, and that it is assisted', () => {
  const { text } = publishCells([{ stack: 'a' }, { stack: 'b' }], { probes })
  expect(text.match(/With no model, \S+ is driven .*/g)).toEqual([
    'With no model, a is driven through a learned dialect, assisted by a script of ours that reads the page.',
  ])
})

test('a stack that nothing could drive still has its schema cost printed', () => {
  const { stacks } = publishCells([{ stack: 'a' }]).document
  const { text, document } = publishCells([], { plan: { stacks } })
  const tokens = document.stacks[0].tools_list_tokens
  expect(tokens).toBeGreaterThan(0)
  expect(text).toMatch(new RegExp(String.raw`Not driven +Tools +Schema tokens\s+(?:[─ ]+\s+)?a +1 +${tokens}`))
})
