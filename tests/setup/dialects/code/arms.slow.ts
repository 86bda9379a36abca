import { expect } from 'vitest'
import { runsOf } from '../../../support/stacks.ts'
import { test } from '../../../support/workspace.ts'

test('under Claude Code, each code arm sends a form with its one tool', async ({ workspace }) => {
  await workspace.suite('agentic', {
    AGENTIC_AGENTS: 'claude-code-cli',
    AGENTIC_MODEL: 'scripted',
    AGENTIC_STACKS: 'playwright-code,chrome-devtools-code',
    AGENTIC_TASKS: 'quote-form-submit',
  })
  const document = workspace.json('output/agentic.json')
  expect(document.stacks).toMatchObject([
    { kind: 'code', dialect_assisted: false },
    { kind: 'code', dialect_assisted: true },
  ])
  expect(runsOf(document)).toMatchObject(
    [2, 4].map((transport) => ({ outcome: 'correct', tool_calls: { transport }, tools_offered: { stack: 1 } })),
  )
})
