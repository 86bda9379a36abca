import { expect } from 'vitest'
import { countTokens } from '../../../setup/evidence/tokens.ts'
import { protocols } from '../../../setup/witnesses/gateway/protocols/table.ts'
import { startModelServer } from '../../support/model-server.ts'
import { paperStack } from '../../support/stacks.ts'
import { test } from '../../support/workspace.ts'
import { oneCell } from './one-cell.ts'

const ON_DEMAND = 'claude-code-on-demand'
const ODD = { id: 'odd', command: process.execPath, args: [`${import.meta.dirname}/../stacks/odd-server.mjs`, 'stdio'] }

test('on demand, a schema costs task tokens from the turn that loads it, and nothing if none does', async ({
  workspace,
}) => {
  const words = 'word '.repeat(300).trim()
  const cell = (descriptions, baseline) =>
    oneCell(workspace, ON_DEMAND, { stack: { ...paperStack(), descriptions }, baseline })
  const [short, long] = [await cell({ browser_click: 'word' }), await cell({ browser_click: words })]
  expect(long).toMatchObject({
    outcome: 'correct',
    agent_turns: 6,
    client_meta_calls: 1,
    tool_calls: { transport: 4, client: 4 },
    tools_offered: { stack: 3, missing: [] },
  })
  // The prompt names a throwaway folder, whose name takes a few tokens more or fewer.
  const extra = countTokens(words).tokens - 1
  expect(Math.round((long.task_tokens - short.task_tokens) / extra)).toBe(5)
  expect(Math.round((long.fresh_task_tokens - short.fresh_task_tokens) / extra)).toBe(1)

  const [unused, unusedLong] = [await cell({}, true), await cell({ browser_click: words }, true)]
  expect(Math.abs(unusedLong.task_tokens - unused.task_tokens)).toBeLessThan(extra / 10)
})

test.for([
  ['chat-loop', true],
  ['claude-code-cli', true],
  [ON_DEMAND, true],
  ['codex-cli', false],
])('%s is shown a variant, and a tool that its server adds: %s', async ([agent, follows], { workspace }) => {
  const { env, requests } = await startModelServer({
    respond({ protocol, body }) {
      if (requests.length > 5) return { text: 'ANSWER: NOT AVAILABLE' }
      const names = protocols[protocol].tools(body).map(({ name }) => name)
      const wanted = /"later"|__later/.test(JSON.stringify(body)) ? 'later' : 'grow'
      const name = names.find((offered) => offered.endsWith(wanted))
      return name ? { name, args: {} } : { name: 'ToolSearch', args: { query: `select:mcp__browser__${wanted}` } }
    },
  })
  const variant = { descriptions: { grow: 'Adds a tool.' }, instructions: { cutAt: 'Always' } }
  const record = await oneCell(workspace, agent, { stack: { ...ODD, env: { ODD: 'wordy' }, ...variant }, env })
  expect(record.outcome).toBe('gave_up')
  expect(record.steps.some(({ tool }) => tool === 'later')).toBe(follows)
  const sent = JSON.stringify(requests.at(-1).body)
  expect(['Adds a tool.', 'Be careful.', 'Always prefer us'].map((text) => sent.includes(text))).toEqual([
    true,
    true,
    false,
  ])
})
