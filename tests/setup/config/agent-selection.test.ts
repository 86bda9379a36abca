import { expect } from 'vitest'
import { selectPlayers } from '../../../setup/config/agent-selection.ts'
import { UsageError } from '../../../setup/base/usage-error.ts'
import { urlOf } from '../../../setup/witnesses/gateway/endpoint.ts'
import { startModelServer } from '../../support/model-server.ts'
import { test } from '../../support/workspace.ts'

async function playersOf(workspace, env) {
  const { players } = await selectPlayers(await workspace.settings(env))
  return players.map(({ agent, model }) => `${agent} ${model}`)
}

test.for([
  ['host:1234', 'http://host:1234/v1/models'],
  ['http://host:1234/', 'http://host:1234/v1/models'],
  ['http://host:1234/v1', 'http://host:1234/v1/models'],
  ['10.0.0.2:1234/v1/', 'http://10.0.0.2:1234/v1/models'],
  ['http://host/v1/chat/completions', 'http://host/v1/models'],
  ['https://host/api', 'https://host/api/v1/models'],
  ['https://host/v1beta/openai/?tenant=a', 'https://host/v1beta/openai/models?tenant=a'],
])('the base URL %s is understood', async ([given, wanted], { workspace }) => {
  expect(urlOf(await workspace.settings({ AGENTIC_BASE_URL: given }), '/models').href).toBe(wanted)
})

test.for([
  [
    ['messages', 'responses', 'chat'],
    ['claude-code-cli small', 'codex-cli small'],
  ],
  [['responses', 'chat'], ['codex-cli small']],
  [['chat'], ['chat-loop small']],
])('a server that speaks %j gets the agents %j', async ([speaks, players], { workspace }) => {
  expect(await playersOf(workspace, (await startModelServer({ speaks })).env)).toEqual(players)
})

test('each agent that has a model runs with every model, and the settings that matter are recorded', async ({
  workspace,
}) => {
  const { env } = await startModelServer({ models: ['small:latest'] })
  const chosen = { AGENTIC_AGENTS: 'scripted,chat-loop', AGENTIC_MODEL: 'small,scripted' }
  const tuned = { AGENTIC_TEMPERATURE: '0.2', AGENTIC_LIFT_RESULT_LIMITS: '1' }
  expect(await selectPlayers(await workspace.settings({ ...env, ...chosen, ...tuned }))).toMatchObject({
    players: [
      { agent: 'scripted', model: null, scripted: true },
      { agent: 'chat-loop', model: 'small', scripted: false },
      { agent: 'chat-loop', model: 'scripted', scripted: true },
    ],
    config: { decoding: { temperature: 0.2, max_output_tokens: null }, result_limits: 'lifted' },
  })
})

test.for([
  [
    { AGENTIC_AUTH_TOKEN: 'stale-key' },
    /refused the token in AGENTIC_AUTH_TOKEN \(HTTP 401: Wrong key: Bearer \[redacted\]\)/,
  ],
  [{ AGENTIC_AUTH_TOKEN: '' }, /wants a token, and AGENTIC_AUTH_TOKEN is not set/],
  [
    { AGENTIC_MODEL: 'small,large' },
    /names "large", which .* does not serve. Load it, or choose from: small, medium\./,
  ],
  [
    { AGENTIC_AGENTS: 'codex-cli,chat-loop' },
    /agents:\n {2}codex-cli needs OpenAI Responses at .*\/v1\/responses: .*Unexpected endpoint.*\nMend/,
  ],
  [
    { AGENTIC_BASE_URL: '', AGENTIC_AGENTS: 'codex-cli' },
    /AGENTIC_BASE_URL \(--base-url\) is not set.*AGENTIC_MODEL=scripted/,
  ],
  [{ WIREBENCH_MAX_COST: '5' }, /no prices are known. Add prices/],
])('%j is refused before the first cell, with the fix', async ([env, message], { workspace }) => {
  const server = await startModelServer({ token: 'right-key', models: ['small', 'medium'], speaks: ['chat'] })
  const error = await playersOf(workspace, Object.assign(server.env, env)).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(UsageError)
  expect(error.message).toMatch(message)
})

test('a server that is down, or is no model server, is named', async ({ workspace }) => {
  const server = await startModelServer({ speaks: [] })
  await expect(playersOf(workspace, server.env)).rejects.toThrow(/chat-loop needs .*\nCheck AGENTIC_BASE_URL/)
  server.close()
  await expect(playersOf(workspace, server.env)).rejects.toThrow(
    `${server.url}/v1 cannot be reached: connect ECONNREFUSED`,
  )
})
