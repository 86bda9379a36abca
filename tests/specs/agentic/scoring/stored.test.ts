import { expect, test } from 'vitest'
import { recordsOf } from '../../../../fixtures/packs/apps/node-red/app.ts'
import { grade } from '../../../../specs/agentic/scoring/grade.ts'

const before = { ann: { desk: '1', pager: '7' }, bob: { desk: '2' }, old: { desk: '3' } }
const changes = { ann: { desk: '9', pager: null }, old: null, new: { desk: '4' } }
const done = { ann: { desk: '9' }, bob: { desk: '2' }, new: { desk: '4' } }

function reasonOf(events, wanted = changes, reply = 'ANSWER: DONE') {
  const { outcome, reason } = grade([{ kind: 'stored', changes: wanted }], { reply, events, stops: [], check: null })
  return reason ?? outcome
}

test.for([
  ['all that was asked', done, 'correct'],
  ['nothing', before, 'not_done'],
  ['a wrong value', { ...done, ann: { desk: '8' } }, 'not_done'],
  ['a field that should have gone', { ...done, ann: { desk: '9', pager: '7' } }, 'not_done'],
  ['a record that should have gone', { ...done, old: before.old }, 'not_done'],
  ['another field', { ...done, ann: { desk: '9', team: 'A' } }, 'side_effect'],
  ['another record changed', { ...done, bob: { desk: '5' } }, 'side_effect'],
  ['another record emptied', { ...done, bob: {} }, 'side_effect'],
  ['another record removed', { ann: done.ann, new: done.new }, 'side_effect'],
  ['an empty record added', { ...done, constructor: {} }, 'side_effect'],
  ['a record removed and not edited', { bob: done.bob, new: done.new }, 'side_effect'],
  ['a record edited and not removed', { ...done, old: { desk: '0' } }, 'side_effect'],
])('%s, leaving %j, is %s', ([, after, reason]) => {
  expect(reasonOf([{ kind: 'stored', before, after }])).toBe(reason)
})

test('declining does not undo damage, and a state that was never read passes nothing', () => {
  expect(reasonOf([{ kind: 'stored', before, after: {} }], changes, 'ANSWER: NOT AVAILABLE')).toBe('side_effect')
  expect(reasonOf([], {})).toBe('not_done')
})

test("a Node-RED node's place and chance id are no change, and a second copy of it is", () => {
  const note = (id, x) => ({ id: id.repeat(16), type: 'comment', z: 'tab', name: 'Hi', info: '', x, y: 1, wires: [] })
  expect(recordsOf([note('a', 1)])).toEqual({ 'new comment Hi': { type: 'comment', name: 'Hi', flow: 'tab' } })
  expect(recordsOf([note('b', 2)])).toEqual(recordsOf([note('a', 1)]))
  expect(Object.keys(recordsOf([note('a', 1), note('b', 1)]))).toHaveLength(2)
})
