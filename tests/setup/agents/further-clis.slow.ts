import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { eventsOf, startModelServer } from '../../support/model-server.ts'
import { editing, paperStack, runsOf } from '../../support/stacks.ts'
import { test } from '../../support/workspace.ts'
import { oneCell } from './one-cell.ts'

const CLIS = ['opencode', 'qwen-code']
const PLANTED = {
  'AGENTS.md': 'Planted words',
  'CLAUDE.md': 'Planted words',
  'QWEN.md': 'Planted words',
  'opencode.json': '{"agent":{"build":{"prompt":"Planted words"}}}',
  '.env': 'QWEN_CODE_MAX_OUTPUT_TOKENS=7654321',
}
const PADDING = 'Some words that make the page long. '.repeat(1500)
const padded = editing('padded', paperStack(), '- Page URL', `${PADDING}\\n- Page URL`)

test.for(CLIS)(
  "%s types an email address through Playwright MCP, and reads nothing of the user's",
  async (agent, { workspace }) => {
    // The cell's temporary folder lies in this home.
    for (const [name, text] of Object.entries(PLANTED)) writeFileSync(join(workspace.root, name), text)
    await workspace.suite('agentic', {
      AGENTIC_AGENTS: agent,
      AGENTIC_MODEL: 'scripted',
      AGENTIC_STACKS: 'playwright',
      AGENTIC_TASKS: 'newsletter-signup',
    })
    const document = workspace.json('output/agentic.json')
    const [run] = runsOf(document)
    expect(run).toMatchObject({ outcome: 'correct', tools_offered: { missing: [], other: [] }, truncated_results: 0 })
    expect(document.tasks[0].prompt_text).toMatch(/\w@\w/)
    expect(document.harness.prompt_identity_verified).toBe(true)
    const requests = readFileSync(workspace.path(`output/${run.evidence}/gateway.jsonl`), 'utf8')
    expect(requests).not.toMatch(/Planted words|7654321/)
    expect(workspace.leftovers()).toEqual([])
  },
)

test.for(CLIS)('%s cuts a long result, unless its limits are lifted', async (agent, { workspace }) => {
  expect(await oneCell(workspace, agent, { stack: padded })).toMatchObject({
    outcome: 'gave_up',
    outcome_detail: expect.stringContaining('the agent cut the result'),
    truncated_results: 1,
  })
  const env = { AGENTIC_LIFT_RESULT_LIMITS: '1' }
  expect(await oneCell(workspace, agent, { stack: padded, env })).toMatchObject({
    outcome: 'correct',
    truncated_results: 0,
  })
})

test('OpenCode has not answered when a server ends a tool call with "stop"', async ({ workspace }) => {
  const call = { index: 0, id: 'one', function: { name: 'browser_browser_snapshot', arguments: '{}' } }
  const calling = eventsOf([
    { choices: [{ delta: { content: 'Let me look.', tool_calls: [call] }, finish_reason: 'stop' }] },
  ])
  const server = await startModelServer({ respond: (_, turn) => turn === 1 && calling })
  expect(await oneCell(workspace, 'opencode', { env: server.env })).toMatchObject({
    answer: 'ANSWER: OK',
    agent_turns: 2,
  })
})
