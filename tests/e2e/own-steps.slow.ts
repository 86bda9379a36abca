import { expect } from 'vitest'
import { startOrderApp } from '../compatibility/order-app.ts'
import { runsOf } from '../support/stacks.ts'
import { test } from '../support/workspace.ts'

const TASKS = `
- &cancel
  id: cancel
  url: \${APP}/order
  prompt: Cancel this order, and report its new status.
  reset: /reset
  steps: [fill: { Reason: "\${WHY}" }, click: Cancel order, read: Status]
  expect: { text: Cancelled }
  check: { url: /reason, contains: twice }
- { <<: *cancel, id: typo, steps: [click: Cancel ordr, read: Status] }`

test('a tasks file alone has a real stack cancel an order, and a typo is shown the page', async ({
  workspace,
  onTestFinished,
}) => {
  const app = await startOrderApp()
  onTestFinished(app.close)
  workspace.write('tasks.yaml', TASKS)
  const env = { APP: app.url, WHY: 'Ordered twice', WIREBENCH_TASKS_FILE: 'tasks.yaml', AGENTIC_STACKS: 'playwright' }
  const { all } = await workspace.suite('agentic', env)
  const runs = runsOf(workspace.json('output/agentic.json'))
  expect(
    runs.map(({ outcome }) => outcome),
    all,
  ).toEqual(['correct', 'gave_up'])
  expect(all).toMatch(
    /typo on playwright\n {2}step 1 \(click\): .*\n.*\n {2}Controls: textbox "Reason", button "Cancel order"/,
  )
  expect((await workspace.run('grep', ['-rlE', 'Ordered.twice', 'output'])).all).toBe('')
})
