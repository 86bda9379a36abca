import { expect } from 'vitest'
import { paperStack } from '../../../support/stacks.ts'
import { test } from '../../../support/workspace.ts'
import { oneCell } from '../one-cell.ts'

test('behind Codex, which flags no failure, the scripted model still knows of one', async ({ workspace }) => {
  const stack = paperStack('paper', { FAILS: 'browser_click' })
  expect(await oneCell(workspace, 'codex-cli', { stack })).toMatchObject({
    outcome_reason: 'playbook_stuck',
    outcome_detail: expect.stringMatching(/^browser_click failed: .*Nope/),
  })
})

test('a page that opened although the stack reported an error is used', async ({ workspace }) => {
  const stack = paperStack('paper', { FAILS: 'browser_navigate' })
  expect(await oneCell(workspace, 'scripted', { stack })).toMatchObject({ outcome: 'correct' })
})
