import { expect, test } from 'vitest'
import { messageOf } from '../../../setup/base/usage-error.ts'

test.for([
  [new Error('plain'), 'plain'],
  [{ type: 'error', message: 'connect ECONNREFUSED' }, 'connect ECONNREFUSED'],
  [
    new AggregateError([new Error('refused at ::1'), new Error('refused at 127.0.0.1')]),
    'refused at ::1, refused at 127.0.0.1',
  ],
  ['thrown as text', 'thrown as text'],
])('whatever is thrown has a message that names the cause: %#', ([thrown, message]) => {
  expect(messageOf(thrown)).toBe(message)
})
