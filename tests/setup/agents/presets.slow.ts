import { expect } from 'vitest'
import { isOfferedAs } from '../../../setup/witnesses/gateway/delivery.ts'
import { protocols } from '../../../setup/witnesses/gateway/protocols/table.ts'
import { startModelServer } from '../../support/model-server.ts'
import { test } from '../../support/workspace.ts'
import { MODEL_AGENTS, oneCell } from './one-cell.ts'

test.for(MODEL_AGENTS)('%s gets the presets, with witnesses that agree', async (agent, { workspace }) => {
  const TOOL = 'look_'.repeat(12)
  const requests = []
  const respond = ({ protocol, body }) => {
    if (requests.push(JSON.stringify(body)) > 1) return { text: 'ANSWER: NOT AVAILABLE' }
    const { name } = protocols[protocol].tools(body).find((tool) => isOfferedAs(TOOL, tool.name))
    expect(name.length).toBeLessThanOrEqual(protocol === 'messages' ? 128 : 64)
    return { name, args: {} }
  }
  const { env } = await startModelServer({ respond })
  const stack = {
    id: 'odd',
    command: process.execPath,
    args: [`${import.meta.dirname}/../stacks/odd-server.mjs`, 'stdio'],
    env: { TOOL },
    firstCalls: [{ tool: 'wake_up' }],
    fixedArgs: { [TOOL]: { hidden_window: true } },
  }
  const record = await oneCell(workspace, agent, { stack, env })
  expect(record).toMatchObject({ tool_calls: { transport: 1, client: 1 } })
  expect(record.outcome).not.toBe('harness_error')
  expect(requests[1]).toMatch(/wake_up.*hidden_window/)
})
