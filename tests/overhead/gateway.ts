import { once } from 'node:events'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { modelAt } from '../../setup/witnesses/gateway/endpoint.ts'
import { startGateway } from '../../setup/witnesses/gateway/gateway.ts'
import { withScope } from '../../setup/process/scope.ts'
import { listeningAt } from '../support/stacks.ts'
import { added, interleave } from './pairs.ts'

// The size of a real turn: the tool schemas, and one page that was read.
const tools = Array.from({ length: 25 }, (_, index) => ({
  type: 'function',
  function: { name: `tool_${index}`, description: 'what it does '.repeat(60), parameters: { type: 'object' } },
}))
const body = JSON.stringify({
  model: 'm',
  stream: true,
  tools,
  messages: [{ role: 'user', content: 'a page '.repeat(4000) }],
})

export async function* measure() {
  const samples = await withScope(async (scope) => {
    const baseUrl = await listeningAt(scope, process.execPath, [join(import.meta.dirname, 'echo-server.ts'), 'http'])
    const gateway = await startGateway({ model: modelAt({ baseUrl, token: 'none' }), modelId: 'm' })
    const size = { pairs: 500, warmUp: 100 }
    return interleave(
      size,
      () => firstByte({ baseUrl }),
      () => firstByte(gateway.endpoint),
    ).finally(() => gateway.close())
  })
  yield added(`Gateway, first byte for a ${Math.round(body.length / 1000)} KB request`, samples, 2)
}

async function firstByte({ baseUrl, token }) {
  const start = performance.now()
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  const [response] = await once(
    request(`${baseUrl}/v1/chat/completions`, { method: 'POST', headers }).end(body),
    'response',
  )
  await once(response, 'readable')
  const ms = performance.now() - start
  const answer = await text(response)
  if (!answer.includes('Yes')) throw new Error(`The answer was ${response.statusCode}: ${answer}`)
  // The gateway records a turn after answering it, which must not slow the next sample.
  await sleep(1)
  return ms
}
