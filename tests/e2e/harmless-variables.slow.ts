import { expect } from 'vitest'
import { runsOf } from '../support/stacks.ts'
import { test } from '../support/workspace.ts'

test('variables that only look secret move no number of real Playwright MCP', async ({ workspace }) => {
  const env = { AUTH_MODE: 'client', SESSION_NAME: 'link', API_KEY: 'test' }
  workspace.config({ stacks: [{ id: 'marked', extends: 'playwright', env }] })
  const { exitCode, all } = await workspace.suite('agentic', {
    AGENTIC_STACKS: 'marked,playwright',
    AGENTIC_TASKS: 'book-upc-table',
  })
  expect(exitCode, all).toBe(0)
  const runs = runsOf(workspace.json('output/agentic.json'))
  expect(runs).toMatchObject(Array(2).fill({ correct: true, tool_calls: runs[0].tool_calls }))
  expect(runs[0].tool_calls.transport).toBeGreaterThan(0)
  expect(runs[0].text_tokens).toBe(runs[1].text_tokens)
  for (const { evidence } of runs) expect(workspace.read(`output/${evidence}/tap.jsonl`)).not.toContain('[redacted]')
})
