import { expect } from 'vitest'
import { editing, paperStack, runsOf } from '../support/stacks.ts'
import { startedOnce } from '../support/started-once.ts'
import { test } from '../support/workspace.ts'

test('the scripted agent fails when a real server is made to alter or drop the fact', async ({ workspace }) => {
  const real = await startedOnce(workspace, 'playwright')
  workspace.config({
    stacks: [
      editing('alters', real, String.raw`\((\d+) available\)`, '(9$1 available)'),
      editing('drops', real, String.raw`\(\d+ available\)`, ''),
    ],
  })
  const { exitCode, all } = await workspace.suite('agentic', {
    AGENTIC_STACKS: 'alters,drops',
    AGENTIC_TASKS: 'travel-stock-drilldown',
    WIREBENCH_STRICT: '1',
  })
  expect(exitCode, all).toBe(1)
  expect(runsOf(workspace.json('output/agentic.json'))).toMatchObject([
    { stack: 'alters', outcome: 'wrong', outcome_reason: 'wrong_answer', answer_in_payload: false },
    { stack: 'drops', outcome: 'gave_up', outcome_reason: 'playbook_stuck', answer_in_payload: false },
  ])
})

test('being stuck at the wall is no refusal, and a stack with no dialect is skipped with the reason', async ({
  workspace,
}) => {
  workspace.config({
    stacks: [
      editing('blind', paperStack(), 'Access restricted', ''),
      editing('foreign', paperStack(), 'browser_', 'web_'),
    ],
  })
  const { exitCode, all } = await workspace.suite('agentic', {
    AGENTIC_STACKS: 'blind,foreign',
    AGENTIC_TASKS: 'restricted-figure',
  })
  expect(exitCode, all).toBe(3)
  expect(all).toContain('You asked for the stack foreign, and it was skipped: no dialect matches its tools')
  const document = workspace.json('output/agentic.json')
  expect(runsOf(document)).toMatchObject([{ stack: 'blind', outcome: 'gave_up', outcome_reason: 'playbook_stuck' }])
  expect(document.stacks[1]).toMatchObject({
    id: 'foreign',
    tool_count: 3,
    dialect: null,
    handshake_ms: expect.any(Number),
  })
})
