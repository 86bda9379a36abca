import { expect } from 'vitest'
import { agenticSchema } from '../../reporters/agentic/schema.ts'
import { test } from '../support/workspace.ts'

test('the main job gets all 12 cells right on the two real servers', async ({ workspace }) => {
  const { exitCode, all } = await workspace.vitest(['run', '--project', 'agentic'])
  expect(exitCode, all).toBe(0)
  expect(all).toMatch(/\[ 1\/12\] ✓ .* left/)
  expect(all).toMatch(/playwright 0\.0\.86 +6\/6/)
  expect(all).toMatch(/chrome-devtools 1\.13\.0 +6\/6/)

  const { harness, stacks, results } = agenticSchema.parse(workspace.json('output/agentic.json'))
  expect(harness).toMatchObject({ complete: true, prompt_identity_verified: true })
  expect(stacks).toMatchObject([
    { id: 'owl', skipped: true, reason: 'OWL_BROWSER_URL is not set', tool_count: null },
    { id: 'playwright', skipped: false, tool_count: 25, tools_list_tokens: 4484 },
    { id: 'chrome-devtools', skipped: false, tool_count: 33, tools_list_tokens: 6879 },
  ])
  const runs = results.flatMap((result) => result.run_details)
  expect(runs.map((run) => run.outcome)).toEqual(Array(12).fill('correct'))
  for (const run of runs) {
    expect(run.tool_calls.transport).toBe(run.tool_calls.client)
    expect(run.text_tokens).toBeGreaterThan(100)
    expect(run.answer_in_payload).toBe(run.expected === 'NOT AVAILABLE' ? null : true)
    expect(run.client_tokens).toBeNull()
  }
  expect(workspace.leftovers()).toEqual([])
})
