import { expect, onTestFinished, test } from 'vitest'
import { streamOf } from '../../../../setup/agents/scripted/streams.ts'
import { countTokens } from '../../../../setup/evidence/tokens.ts'
import { startGateway } from '../../../../setup/witnesses/gateway/gateway.ts'
import { protocols } from '../../../../setup/witnesses/gateway/protocols/table.ts'
import { readRecord } from '../../../../setup/witnesses/gateway/record.ts'
import { gatewayTokens } from '../../../../specs/agentic/scoring/task-tokens.ts'

const ASKED = 'word '.repeat(50).trim()
const messages = [{ role: 'user', content: ASKED }]
const args = '{"url":"a"}'

test.for([
  [
    'chat',
    { messages },
    { choices: [{ message: { tool_calls: [{ id: 'call_1', function: { name: 'go', arguments: args } }] } }] },
  ],
  ['responses', { input: ASKED }, { output: [{ type: 'function_call', name: 'go', arguments: args }] }],
  [
    'messages',
    { messages },
    { stop_reason: 'tool_use', content: [{ type: 'tool_use', name: 'go', input: { url: 'a' } }] },
  ],
])('a request for a whole reply in %s is answered whole, and counted', async ([id, request, expected]) => {
  const model = async ({ body }) => ({
    status: body.stream ? 200 : 400,
    headers: {},
    body: [streamOf(id, { name: 'go', args: { url: 'a' } }, 1)],
  })
  const gateway = await startGateway({ model, modelId: 'small', wholeReplies: true })
  onTestFinished(() => gateway.close())
  const { baseUrl, token } = gateway.endpoint
  const post = (key) =>
    fetch(`${baseUrl}/v1${id === 'messages' ? '/v1' : ''}${protocols[id].path}`, {
      method: 'POST',
      headers: { 'x-api-key': key },
      body: JSON.stringify(request),
    })

  expect((await post('another')).status).toBe(403)
  expect(await (await post(token)).json()).toMatchObject(expected)
  const { task_tokens } = await gatewayTokens(readRecord(await gateway.close()), countTokens)
  expect(task_tokens).toBe(countTokens(ASKED).tokens + countTokens('[]').tokens)
})
