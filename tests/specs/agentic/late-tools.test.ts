import { expect, test } from 'vitest'
import { blameForLateTools } from '../../../specs/agentic/late-tools.ts'

const [CALL, CHANGE] = ['tools/call', 'notifications/tools/list_changed']

test.for([
  [[CALL, CHANGE], 'harness_error'],
  [[CHANGE, CALL], 'blocked'],
  [[CHANGE], 'blocked'],
])('after %j, a missing tool ends a cell as %s', ([methods, outcome]) => {
  const frames = methods.map((method) => ({ text: JSON.stringify({ method }) }))
  const stop = { outcome: 'blocked', reason: 'unsupported', detail: 'the stack has no tool "later"' }
  expect(blameForLateTools(stop, frames).outcome).toBe(outcome)
})
