import { expect } from 'vitest'
import { paperStack, runsOf } from '../support/stacks.ts'
import { test } from '../support/workspace.ts'

test("a hook's stray rejection voids the run but not its cell, and its open timer does not hold the exit", async ({
  workspace,
}) => {
  workspace.write(
    'wirebench.config.ts',
    `let starts = 0
    function setUp() {
      if (++starts === 1) return
      setInterval(() => {}, 1000)
      void Promise.reject(new Error('nobody waits for this'))
    }
    export default { stacks: [{ ...${JSON.stringify(paperStack())}, setUp }] }`,
  )
  const { exitCode, all } = await workspace.wirebench(['agentic', '--stacks=paper', '--tasks=book-upc-table'])
  expect([exitCode, all]).toEqual([3, expect.stringContaining('failed outside any cell: nobody waits for this')])
  expect(all).toContain('[1/1] ✓ book-upc-table · run 1 · paper · scripted → correct')
  expect(runsOf(workspace.json('output/agentic.json'))).toMatchObject([{ outcome: 'correct' }])
})
