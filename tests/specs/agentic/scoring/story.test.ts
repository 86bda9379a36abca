import { expect, test } from 'vitest'
import { acceptedOnce } from '../../../../fixtures/tasks/rules.ts'
import { grade } from '../../../../specs/agentic/scoring/grade.ts'
import { resultPreviews } from '../../../../specs/agentic/scoring/story.ts'

test('a failed form names the fields that differ, and no others', () => {
  const rule = acceptedOnce('order', { name: 'Ada', size: 'M', extras: ['a', 'b'] })
  const judged = (fields) => {
    const events = [{ t: 1, kind: 'accepted', name: 'order', fields }]
    return grade([rule], { reply: 'ANSWER: done', events, stops: [], check: null }).results[0]
  }
  expect(judged({ name: 'Ada', extras: ['a'], note: '' }).differences).toEqual([
    { change: 'order', field: 'size', expected: 'M', got: null },
    { change: 'order', field: 'extras', expected: ['a', 'b'], got: ['a'] },
    { change: 'order', field: 'note', expected: null, got: '' },
  ])
  expect(judged(rule.changes[0].fields)).not.toHaveProperty('differences')
})

test('a cut result is marked, and a failure keeps more of its last two', () => {
  const calls = ['short', ...Array(3).fill('x'.repeat(1000))].map((text) => ({
    result: { content: [{ type: 'text', text }] },
  }))
  const ends = (failed) => resultPreviews(calls, failed).map((text) => `${text.length}${text.at(-1)}`)
  expect(ends(false)).toEqual(['5t', '161…', '161…', '161…'])
  expect(ends(true)).toEqual(['5t', '161…', '1000x', '1000x'])
})
