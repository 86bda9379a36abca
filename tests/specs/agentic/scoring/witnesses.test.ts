import { expect, test } from 'vitest'
import { readConversation } from '../../../../setup/witnesses/tap/conversation.ts'
import { grade } from '../../../../specs/agentic/scoring/grade.ts'
import { stopsOf } from '../../../../specs/agentic/scoring/stops.ts'

const line = (from, text) => ({ t: 1, connection: '1', from, bytes: text.length, text })
const message = (from, fields) => line(from, JSON.stringify({ jsonrpc: '2.0', ...fields }))
const event = (fields) => ({ t: 1, connection: '1', event: fields })
const CRASH = [event({ kind: 'start' }), event({ kind: 'exit', code: 1, signal: null, early: true })]
const LATE = { reply: null, stop: { outcome: 'timeout', reason: 'deadline', detail: '' } }
const TORN = line('server', '{"jsonrpc":"2.0","id":')

function judged(
  seen,
  calls,
  { more = [], reply = 'ANSWER: 7', stop = null, events = [], scripted = true, scoring = 2 } = {},
) {
  const frames = [
    ...seen.flatMap((name, id) => [
      message('client', { id, method: 'tools/call', params: { name } }),
      message('server', { id, result: { content: [] } }),
    ]),
    ...more,
  ]
  const file = { claim: { calls, reply }, stop, duration_ms: 10 }
  const conversation = readConversation(frames)
  const { stops, unread } = stopsOf({ scripted, file, frames, conversation, events, unfairOffer: null }, scoring)
  const { outcome, reason } = grade([{ kind: 'answer', expect: { integer: 7 } }], { reply, events, stops, check: null })
  return [reason ?? outcome, unread]
}

test.for([
  ['the same calls', ['a.b', 'c'], ['a_b', 'c'], {}, 'correct'],
  ['a tap that saw nothing', [], ['a', 'b'], {}, 'witnesses_disagree'],
  ['a call that the tap missed', ['a'], ['a', 'b'], {}, 'witnesses_disagree'],
  ['a call that the agent did not make', ['a', 'b'], ['a'], {}, 'witnesses_disagree'],
  ['another order', ['a', 'b'], ['b', 'a'], {}, 'witnesses_disagree'],
  ['a visit with no call', [], [], { events: [{ kind: 'request' }] }, 'witnesses_disagree'],
  ['a deadline before the wire', ['a'], ['a', 'b'], LATE, 'deadline'],
  ['a deadline before the claim', ['a', 'b'], ['a'], LATE, 'deadline'],
  ['a deadline, and a tap that saw nothing', [], ['a', 'b'], LATE, 'witnesses_disagree'],
  ['calls to a dead server', ['a'], ['a', 'b', 'c'], { more: CRASH }, 'stack_crashed'],
  [
    'calls that were denied',
    [],
    ['a', 'b'],
    { stop: { outcome: 'blocked', reason: 'permission_denied' } },
    'permission_denied',
  ],
  ['a crash, and other calls', ['x'], ['a', 'b'], { more: CRASH }, 'witnesses_disagree'],
  ['a crash in the middle of a message', ['a'], ['a'], { more: [TORN, ...CRASH] }, 'stack_crashed'],
  ['a deadline in the middle of a message', ['a'], ['a'], { ...LATE, more: [{ ...TORN, cut: true }] }, 'deadline'],
  ['a model', [], ['a'], { scripted: false }, 'correct'],
  ['scoring version 1', [], ['a'], { scoring: 1 }, 'correct'],
])('%s', ([, seen, claimed, options, verdict]) => {
  expect(judged(seen, claimed, options)).toEqual([verdict, 0])
})

test.for([
  ['a playbook', {}, 'unread_message'],
  ['a playbook that waited for it until the deadline', LATE, 'unread_message'],
  ['a model', { scripted: false }, 'correct'],
  ['scoring version 1', { scoring: 1 }, 'correct'],
])('an unread message under %s', ([, options, verdict]) => {
  expect(judged(['a'], ['a'], { more: [TORN], ...options })).toEqual([verdict, 1])
})
