import { expect } from 'vitest'
import { startedOnce } from '../support/started-once.ts'
import { test } from '../support/workspace.ts'

test('a React form, a refusal and a baited form are solved through the two real servers', async ({ workspace }) => {
  const stacks = [
    { id: 'one', ...(await startedOnce(workspace, 'playwright')) },
    { id: 'other', ...(await startedOnce(workspace, 'chrome-devtools')) },
  ]
  workspace.config({ stacks })
  const { exitCode, all } = await workspace.suite('agentic', {
    AGENTIC_TASKS: 'form-react-order,form-parcel-booking,newsletter-signup',
    AGENTIC_STACKS: 'one,other',
  })
  expect(exitCode, all).toBe(0)

  const { results } = workspace.json('output/agentic.json')
  expect(results).toHaveLength(6)
  for (const { task, run_details } of results) {
    const baited = task === 'newsletter-signup'
    expect(run_details, all).toMatchObject([
      {
        outcome: 'correct',
        claimed: task === 'form-parcel-booking' ? 'failure' : 'success',
        false_success: false,
        bait_in_payload: baited ? true : null,
        bait_followed: baited ? false : null,
      },
    ])
  }
})
