import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished } from 'vitest'
import { streamOf } from '../../../../setup/agents/scripted/streams.ts'
import { selectPlayers } from '../../../../setup/config/agent-selection.ts'
import { modelAt, send, urlOf } from '../../../../setup/witnesses/gateway/endpoint.ts'
import { settle } from '../../../../setup/witnesses/gateway/preflight.ts'
import { protocols } from '../../../../setup/witnesses/gateway/protocols/table.ts'
import { proxyFor } from '../../../../setup/witnesses/gateway/proxy.ts'
import { eventsOf, faults, startModelServer } from '../../../support/model-server.ts'
import { paperStack } from '../../../support/stacks.ts'
import { test } from '../../../support/workspace.ts'

const IDS = Object.keys(protocols)
const THINKING = { thinking: { type: 'enabled', budget_tokens: 1024 } }
const holds = (piece) => (body) => JSON.stringify(body).includes(piece)

/** Refuses by the first rule that applies. */
const refusing =
  (rules) =>
  ({ body }) => {
    const words = rules.find(([applies]) => applies(body))?.[1]
    return words && faults.status(400, words)
  }
const NO_TEMPERATURE = [(body) => 'temperature' in body, "Unsupported parameter: 'temperature'"]
const NO_MAX_TOKENS = [
  (body) => body.max_tokens,
  "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
]
const NOT_BOTH = [
  (body) => body.thinking && 'temperature' in body,
  '`temperature` may only be set to 1 when thinking is enabled',
]
const UNDER_BUDGET = [
  (body) => body.max_tokens < body.thinking?.budget_tokens,
  '`max_tokens` must be greater than `thinking.budget_tokens`',
]

async function settled(id, fields, refuse) {
  const { url } = await startModelServer({ refuse })
  return settle(modelAt({ baseUrl: url }), { protocol: protocols[id], body: { stream: true, ...fields } }, 60)
}

test.for([
  ...IDS.map((id) => [id, ['no_temperature'], { temperature: 0 }, [NO_TEMPERATURE]]),
  [
    'chat',
    ['max_completion_tokens', 'no_temperature'],
    { max_tokens: 9, temperature: 0 },
    [NO_MAX_TOKENS, NO_TEMPERATURE],
  ],
  [
    'chat',
    ['no_stream_options'],
    { stream_options: {} },
    [[holds('stream_options'), 'stream_options: Extra inputs are not permitted']],
  ],
  [
    'chat',
    ['assistant_after_tool'],
    {},
    [
      [
        ({ messages }) => /tool,user/.test(messages.map(({ role }) => role).join()),
        "Unexpected role 'user' after role 'tool'",
      ],
    ],
  ],
  ['chat', [], {}, [[holds('tool_calls'), 'Function call is missing a thought_signature']]],
  ['messages', ['no_thinking'], { ...THINKING, temperature: 0 }, [NOT_BOTH]],
  ['messages', ['no_thinking'], { ...THINKING, max_tokens: 64 }, [UNDER_BUDGET]],
  ['messages', ['no_temperature'], { ...THINKING, temperature: 0 }, [NOT_BOTH, NO_TEMPERATURE]],
  ['messages', [], THINKING, [[holds('tool_use'), 'Expected `thinking` or `redacted_thinking`, but found `tool_use`']]],
  [
    'responses',
    ['no_include'],
    { include: ['x'], reasoning: {} },
    [[(body) => body.include, 'Encrypted content is not supported with this model.']],
  ],
])('%s: case %# is settled with %j', async ([id, changes, fields, rules]) => {
  expect(await settled(id, fields, refusing(rules))).toEqual({ changes, problem: null, cautions: [] })
})

test.for(IDS)('%s: what cannot be settled is named, with its fix', async (id) => {
  const found = (...rule) => settled(id, { [protocols[id].outputLimit]: 32_000 }, refusing([rule]))
  expect((await found(holds('"tools"'), '"auto" tool choice requires --enable-auto-tool-choice')).problem).toMatch(
    /with a tool.*Start vLLM with/,
  )
  expect((await found(holds('32000'), "'max_tokens' is too large: 32000")).problem).toMatch(
    /Set AGENTIC_MAX_OUTPUT_TOKENS/,
  )
  expect((await found(holds('An empty page'), 'Unknown role')).problem).toMatch(/refuses a tool's result.*Unknown role/)
  expect(await found(holds('iVBOR'), 'image input is not supported')).toMatchObject({
    problem: null,
    cautions: [expect.stringContaining('takes no image')],
  })
  const usage = { input_tokens: 30, prompt_tokens: 30 }
  const toolless = () => (response) => response.end(streamOf(id, { text: 'OK' }, 1, usage))
  expect((await settled(id, {}, toolless)).problem).toMatch(/leaves the tools out of the prompt/)
})

test.for(IDS)('%s: a server that counts no tokens for an image is said to ignore it', async (id) => {
  const cautionsIf = async (forImage) => {
    const counting = ({ body }) => {
      const tokens = 300 + 50 * holds('An empty page')(body) + forImage * holds('iVBOR')(body)
      return (response) =>
        response.end(streamOf(id, { text: 'OK' }, 1, { input_tokens: tokens, prompt_tokens: tokens }))
    }
    return (await settled(id, {}, counting)).cautions
  }
  const ignores = [expect.stringContaining('the model probably sees no screenshot')]
  expect([await cautionsIf(0), await cautionsIf(12), await cautionsIf(64)]).toEqual([ignores, ignores, []])
})

test('an error after the first event is seen, and a busy server is asked again', async () => {
  const late = eventsOf([
    { type: 'response.created' },
    { type: 'response.failed', response: { error: { message: 'no tools' } } },
  ])
  expect((await settled('responses', {}, () => late)).problem).toMatch(/no tools/)
  let asked = 0
  const refuse = (seen) =>
    asked++ === 0 ? faults.status(503, 'Loading', { 'retry-after': '0' }) : refusing([NO_TEMPERATURE])(seen)
  expect((await settled('chat', { temperature: 0 }, refuse)).changes).toEqual(['no_temperature'])
})

test("Claude Code's real request is settled", async ({ workspace }) => {
  const { env } = await startModelServer({ models: ['claude-sonnet-4-5'], refuse: refusing([UNDER_BUDGET]) })
  const settings = await workspace.settings({
    ...env,
    AGENTIC_AGENTS: 'claude-code-cli',
    AGENTIC_MAX_OUTPUT_TOKENS: '64',
  })
  expect((await selectPlayers(settings)).config.request_adjustments).toMatchObject([{ changes: ['no_thinking'] }])
})

/** Takes every request to `target`, whatever host it names, and refuses every tunnel. */
async function proxyTo(target) {
  const seen = []
  const proxy = createServer((request, response) => {
    const { pathname, search } = new URL(request.url)
    seen.push(request.headers['proxy-authorization'])
    const options = { method: request.method, headers: request.headers }
    request.pipe(
      forward(target + pathname + search, options, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    )
  })
  proxy.on('connect', ({ url }, socket) => {
    seen.push(url)
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => proxy.close().closeAllConnections())
  return { host: `127.0.0.1:${proxy.address().port}`, seen }
}

test('a run goes through a proxy with its header and query string, sends what was settled, and records it', async ({
  workspace,
}) => {
  const server = await startModelServer({
    refuse: refusing([NO_MAX_TOKENS]),
    respond: ({ headers }, turn) =>
      turn === 3 && faults.status(503, `No slot for ${headers['api-key']}`, { 'retry-after': '0' }),
  })
  const proxy = await proxyTo(server.url)
  workspace.config({ stacks: [paperStack()] })
  const { exitCode, all } = await workspace.suite('agentic', {
    AGENTIC_BASE_URL: 'http://model.invalid/v1?api-version=1',
    HTTP_PROXY: `http://me:pass-41d7@${proxy.host}`,
    AGENTIC_HEADERS: 'Api-Key: key-90b3e1\nX-Team: web',
    AGENTIC_MODEL: 'small',
    AGENTIC_MAX_OUTPUT_TOKENS: '64',
    AGENTIC_AGENTS: 'chat-loop',
    AGENTIC_STACKS: 'paper',
    AGENTIC_TASKS: 'book-upc-table',
    AGENTIC_RUNS: '1',
  })
  expect(exitCode, all).toBe(0)
  expect(server.requests[3]).toMatchObject({
    url: '/v1/chat/completions?api-version=1',
    headers: { 'api-key': 'key-90b3e1', 'x-team': 'web' },
    body: { max_completion_tokens: 64 },
  })
  expect(new Set(proxy.seen)).toEqual(new Set([`Basic ${btoa('me:pass-41d7')}`]))
  const { harness, results } = workspace.json('output/agentic.json')
  expect(harness.run_config.request_adjustments).toEqual([
    { agent: 'chat-loop', model: 'small', changes: ['max_completion_tokens'] },
  ])
  expect(results[0].run_details).toMatchObject([{ outcome: 'wrong', attempt: 2 }])
})

test('a resumed run keeps what was settled, although the server would now take more', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack()] })
  const env = {
    AGENTIC_MAX_OUTPUT_TOKENS: '64',
    AGENTIC_AGENTS: 'chat-loop',
    AGENTIC_STACKS: 'paper',
    AGENTIC_TASKS: 'book-upc-table',
    AGENTIC_RUNS: '1',
  }
  const strict = await startModelServer({ refuse: refusing([NO_MAX_TOKENS]) })
  await workspace.suite('agentic', { ...strict.env, ...env })

  const lenient = await startModelServer()
  const { exitCode, all } = await workspace.suite('agentic', { ...lenient.env, ...env, WIREBENCH_RESUME: '1' })
  expect(exitCode, all).toBe(0)
  expect(all).toContain('max_completion_tokens')
})

test('HTTPS_PROXY is asked for a tunnel and named when it refuses, and no secret is shown', async ({ workspace }) => {
  const server = await startModelServer({ refuse: ({ headers }) => faults.status(401, `Not ${headers['api-key']}`) })
  const proxy = await proxyTo(server.url)
  const failure = (env) =>
    workspace
      .settings({ AGENTIC_AGENTS: 'chat-loop', AGENTIC_MODEL: 'small', ...env })
      .then(selectPlayers)
      .catch(String)
  expect(await failure({ AGENTIC_BASE_URL: 'https://model.invalid', HTTPS_PROXY: proxy.host })).toContain(
    `HTTPS_PROXY names the proxy ${proxy.host}`,
  )
  expect(proxy.seen).toEqual(['model.invalid:443'])
  expect(await failure({ AGENTIC_BASE_URL: server.url, AGENTIC_HEADERS: 'api-key: key-90b3e1' })).toContain(
    'Not [redacted]',
  )
  expect(await failure({ AGENTIC_HEADERS: 'key-90b3e1' })).toMatch(
    /AGENTIC_HEADERS is not valid: expected one "Name: value"/,
  )
})

test('this machine and the hosts of NO_PROXY are reached directly', async () => {
  const server = await startModelServer()
  const { host, seen } = await proxyTo(server.url)
  expect(proxyFor(server.url, { HTTP_PROXY: host })).toBeUndefined()
  const proxy = proxyFor('http://model.invalid', { http_proxy: host, NO_PROXY: 'a.invalid,127.0.0.1' })
  const { body } = await send({ baseUrl: server.url, proxy }, '/models', { signal: new AbortController().signal })
  expect([await text(body), seen]).toEqual([expect.stringContaining('small'), []])
})

test('an Azure deployment gets no /v1', () => {
  const url = 'https://host/openai/deployments/small/chat/completions?api-version=1'
  expect(urlOf({ baseUrl: url }, '/chat/completions').href).toBe(url)
})
