import { globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { eventsOf, startModelServer } from '../../support/model-server.ts'
import { editing, paperStack, realPlaywright } from '../../support/stacks.ts'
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
const padded = (stack) => editing('padded', stack, '- Page URL', `${PADDING}\\n- Page URL`)

test.for(CLIS)(
  "%s fills a form on Playwright MCP with its limits lifted, and reads nothing of the user's",
  async (agent, { workspace }) => {
    // The cell's temporary folder lies in this home.
    for (const [name, text] of Object.entries(PLANTED)) writeFileSync(join(workspace.root, name), text)
    vi.stubEnv('TMPDIR', workspace.tmp)
    onTestFinished(() => vi.unstubAllEnvs())
    const record = await oneCell(workspace, agent, {
      stack: padded(await realPlaywright(workspace)),
      env: { AGENTIC_TASKS: 'newsletter-signup', AGENTIC_LIFT_RESULT_LIMITS: '1' },
    })
    expect(record).toMatchObject({
      outcome: 'correct',
      tools_offered: { missing: [], other: [] },
      truncated_results: 0,
    })
    const [evidence] = globSync(workspace.path('**/gateway.jsonl'))
    const requests = readFileSync(evidence, 'utf8')
    expect(requests).toContain(workspace.tmp)
    expect(requests).toContain(PADDING)
    expect(requests).not.toMatch(/Planted words|7654321/)
    // Qwen Code would put a space into the address.
    expect(JSON.parse(readFileSync(evidence.replace('gateway.jsonl', 'cell.json'), 'utf8')).prompt).toMatch(
      /\{site\}[^]*\w@\w/,
    )
    expect(workspace.leftovers()).toEqual([])
  },
)

test.for(CLIS)('%s cuts a long result, and the scripted model gives up', async (agent, { workspace }) => {
  expect(await oneCell(workspace, agent, { stack: padded(paperStack()) })).toMatchObject({
    outcome: 'gave_up',
    outcome_detail: expect.stringContaining('the agent cut the result'),
    truncated_results: 1,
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
