import { expect } from 'vitest'
import { eventsOf, startModelServer } from '../../../support/model-server.ts'
import { test } from '../../../support/workspace.ts'
import { oneCell } from '../../agents/one-cell.ts'

const NAME = 'mcp__browser__browser_snapshot'
const SIGNED = { extra_content: { google: { thought_signature: 'c2ln' } } }
const TARGETS = [{ depth: 1 }, { depth: 2 }]

const STREAMS = {
  'claude-code-cli': [
    { type: 'message_start', message: { id: 'm', type: 'message', role: 'assistant', content: [] } },
    ...TARGETS.flatMap((input) => [
      { type: 'content_block_start', content_block: { type: 'tool_use', name: NAME, input, ...SIGNED } },
      { type: 'content_block_stop' },
    ]),
    { type: 'message_delta', delta: { stop_reason: 'tool_use' } },
    { type: 'message_stop' },
  ],
  'codex-cli': [
    {
      type: 'response.completed',
      response: {
        output: TARGETS.map((args) => ({ type: 'function_call', name: NAME, arguments: args, ...SIGNED })),
        usage: { input_tokens: 9, output_tokens: 9 },
      },
    },
  ],
}

test.for(Object.keys(STREAMS))(
  '%s makes two signed calls that came whole and with no id',
  async (agent, { workspace }) => {
    const server = await startModelServer({ respond: (_, turn) => turn === 1 && eventsOf(STREAMS[agent]) })
    const record = await oneCell(workspace, agent, { env: server.env })
    expect(record).toMatchObject({ answer: 'ANSWER: OK', tool_calls: { transport: 2, client: 2 } })
    // The two calls of one turn may be made side by side, and reach the tap in either order.
    const made = record.steps.map((step) => JSON.parse(step.arguments))
    expect(made.toSorted((one, other) => one.depth - other.depth)).toEqual(TARGETS)
    expect(JSON.stringify(server.requests[1].body).match(/c2ln/g)).toHaveLength(2)
  },
)
