import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { describe, expect, onTestFinished } from 'vitest'
import { callStack } from '../../../cli/call/call-stack.ts'
import { plannedStack } from '../../../setup/config/planned-stacks.ts'
import { selectStacks } from '../../../setup/config/stack-selection.ts'
import { withOpenStack } from '../../../setup/dialects/open.ts'
import { withScope } from '../../../setup/process/scope.ts'
import { probeStack } from '../../../setup/stacks/probe.ts'
import { withTap } from '../../../setup/stacks/tapped.ts'
import { isOfferedAs } from '../../../setup/witnesses/gateway/delivery.ts'
import { flatten } from '../../../setup/witnesses/gateway/flatten.ts'
import { readConversation } from '../../../setup/witnesses/tap/conversation.ts'
import { failureOf } from '../../../setup/witnesses/tap/failure.ts'
import { unreadIn } from '../../../setup/witnesses/tap/unread.ts'
import { paperStack } from '../../support/stacks.ts'
import { test } from '../../support/workspace.ts'
import { ODD_TOOLS, oddServer } from './odd-server.mjs'

const SCRIPT = `${import.meta.dirname}/odd-server.mjs`
const stdio = (ODD = '') => ({ command: process.execPath, args: [SCRIPT, 'stdio'], env: { ODD } })

async function http(odd = '', form = 'events') {
  const answer = oddServer(odd)
  const handle = async (request, response) => {
    if (request.method !== 'POST' || odd === 'sse') return response.writeHead(404).end()
    const message = await json(request)
    const { 'mcp-method': method, 'mcp-name': name } = request.headers
    if (odd === 'stateless' && (method !== message.method || name !== message.params?.name))
      return response.writeHead(400).end()
    if (form === 'json' && 'id' in message) {
      const body = answer(message).at(-1)
      const headers = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) }
      return response.writeHead(200, headers).end(body)
    }
    const events = answer(message).map((data) => `data: ${data}\n\n`)
    response.writeHead(events.length > 0 ? 200 : 202, { 'content-type': 'text/event-stream' }).end(events.join(''))
  }
  const server = createServer((request, response) => void handle(request, response))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { url: `http://127.0.0.1:${server.address().port}/mcp` }
}

function settingsWith(workspace, stacks, AGENTIC_STACKS = stacks[0].id) {
  workspace.write('wirebench.config.mjs', `export default ${JSON.stringify({ stacks })}`)
  return workspace.settings({ AGENTIC_STACKS })
}

async function through(workspace, entry, work, uploads) {
  const stack = await plannedStack('odd', await settingsWith(workspace, [{ id: 'odd', ...entry }]))
  const signal = AbortSignal.timeout(60_000)
  return withScope((scope) =>
    withTap(
      stack,
      scope,
      (tap) => withOpenStack({ connection: tap.connection, scope, signal }, (open) => work(open, tap)),
      uploads,
    ),
  )
}

const PRESETS = {
  firstCalls: [{ tool: 'start', args: { browser: 'chrome' } }],
  fixedArgs: { echo: { headless: true } },
}
const RECEIVED = [
  ['start', { browser: 'chrome' }],
  ['echo', { a: 1, headless: true }],
  ['echo', { headless: true }],
]

async function echoTwice({ client }) {
  await client.call('echo', { a: 1, headless: false })
  return JSON.parse((await client.call('echo', {})).texts[0])
}

describe.for([
  ['stdio', stdio],
  ['HTTP', http],
])('over %s', ([, serve]) => {
  test.for([
    ['', '2025-11-25'],
    ['stateless', '2026-07-28'],
  ])(
    'a server "%s" of revision %s gets its presets, and the tap keeps them apart from the calls',
    async ([odd, revision], { workspace }) => {
      await through(workspace, { ...(await serve(odd)), ...PRESETS }, async (open, tap) => {
        expect(open.client).toMatchObject({ revision, server: { version: '1.0.0' } })
        expect(await echoTwice(open)).toEqual(RECEIVED)
        const { calls, events } = readConversation(tap.frames(0))
        expect(calls.map((call) => call.arguments)).toEqual([{ a: 1, headless: false }, {}])
        const noted = events.filter((event) => 'tool' in event)
        expect(noted.map((event) => [event.tool, event.arguments])).toEqual(RECEIVED)
        expect(unreadIn(tap.frames(0))).toEqual([])
      })
    },
  )

  test('a first call that fails is named to the agent, and ends the cell', async ({ workspace }) => {
    await through(workspace, { ...(await serve()), firstCalls: [{ tool: 'fail' }] }, async ({ client }, tap) => {
      await expect(client.call('echo', {})).rejects.toThrow('its first call fail failed: No display')
      expect(failureOf(readConversation(tap.frames(0))).detail).toBe('its first call fail failed: No display')
    })
  })
})

const VARIANT = {
  tools: ['echo', 'run', 'grow'],
  descriptions: { '*': { cutAt: 'Helpers:' }, echo: 'Says `${it}` again.' },
  instructions: { cutAt: 'Always' },
}
const SHOWN = [
  ['echo', 'Says `${it}` again.'],
  ['run', 'Runs cöde.'],
  ['grow', undefined],
]
const described = (tools) => tools.map(({ name, description }) => [name, description])

test.for([
  ['stdio', () => stdio('wordy')],
  ['HTTP with events', () => http('wordy')],
  ['HTTP with JSON', () => http('wordy', 'json')],
])('over %s, a variant shows and allows only its tools, in its own words', async ([, serve], { workspace }) => {
  await through(workspace, { ...(await serve()), ...VARIANT }, async ({ client }, tap) => {
    const heard = readConversation(tap.frames(0))
    for (const witness of [client, heard])
      expect([described(witness.tools), witness.instructions]).toEqual([SHOWN, 'Be careful.'])
    await expect(client.call('look', {})).rejects.toThrow('Unknown tool: look')
    await client.call('grow', {})
    expect(described(client.currentTools)).toEqual(SHOWN)
    expect(JSON.parse((await client.call('echo', {})).texts[0]).map(([name]) => name)).toEqual(['grow', 'echo'])
    expect(unreadIn(tap.frames(0))).toEqual([])
  })
})

test('a variant holds where there is no tap', async () => {
  const connection = { ...(await http('wordy')), ...VARIANT, instructions: '' }
  await withOpenStack({ connection, signal: AbortSignal.timeout(30_000) }, async ({ client }) => {
    expect([described(client.tools), client.instructions]).toEqual([SHOWN, null])
    await expect(client.call('look', {})).rejects.toThrow('Unknown tool: look')
  })
})

test.for([
  [
    { tools: ['rnu'] },
    '"lean" has "rnu" in "tools", which its server does not list. Choose from: echo, run, look, grow',
  ],
  [{ descriptions: { lok: '' } }, 'has "lok" in "descriptions"'],
  [{ descriptions: { run: { cutAt: 'Tips' } } }, 'cuts the description of run at "Tips", which is not there'],
  [{ descriptions: { '*': { cutAt: 'Tips' } } }, 'cuts its descriptions at "Tips"'],
  [{ instructions: { cutAt: 'Never' } }, `cuts its server's instructions at "Never"`],
])('the variant %j is refused', async ([variant, message], { workspace }) => {
  const stacks = [
    { id: 'lean', extends: 'odd', ...variant },
    { id: 'odd', ...(await http('wordy')) },
  ]
  const settings = await settingsWith(workspace, stacks)
  await expect(probeStack(selectStacks(settings)[0], settings)).rejects.toThrow(message)
})

test('presets hold where there is no tap', async () => {
  const connection = { ...(await http()), ...PRESETS }
  expect(await withOpenStack({ connection, signal: AbortSignal.timeout(30_000) }, echoTwice)).toEqual(RECEIVED)
})

test('odd schemas are kept as they came, and an ordinary tool in the form that the SDK gives it', async ({
  workspace,
}) => {
  const tools = await through(workspace, await http('schemas'), ({ client }) => client.tools)
  expect(JSON.stringify(tools[0])).toBe('{"name":"echo","inputSchema":{"type":"object","title":"Echo"}}')
  expect(tools.slice(1)).toEqual(ODD_TOOLS)
})

test('a tool that a server adds can be called, and is not in its first list', async ({ workspace }) => {
  await through(workspace, stdio(), async ({ client, session }) => {
    await client.call('grow', {})
    expect((await session.call('later', {})).text).toContain('later')
    expect(client.tools.map(({ name }) => name)).toEqual(['echo'])
  })
})

test.for([
  ['stateless', { skipped: false, protocol_revision: '2026-07-28' }],
  ['sse', { skipped: true, reason: expect.stringMatching(/HTTP 404.*old SSE transport.*\/mcp/) }],
])('the probe of a server "%s"', async ([odd, expected], { workspace }) => {
  const settings = await settingsWith(workspace, [{ id: 'odd', ...(await http(odd)) }])
  expect(await probeStack(selectStacks(settings)[0], settings)).toMatchObject(expected)
})

test.for([false, true])(
  "a command in the user's folder finds a task's file, by full path: %s",
  async (byFullPath, { workspace }) => {
    workspace.write('server.mjs', `await import('${SCRIPT}')`)
    workspace.write('receipt.txt', "The user's own")
    const entry = { command: 'node', args: ['server.mjs', 'stdio'] }
    const work = async ({ client }) => {
      expect((await client.call('upload', { filePath: 'receipt.txt' })).texts).toEqual(['Taxi'])
      const [[, { filePath }], [, echoed]] = JSON.parse((await client.call('echo', { text: 'receipt.txt' })).texts[0])
      expect([filePath.startsWith('/'), echoed]).toEqual([byFullPath, { text: 'receipt.txt' }])
    }
    await through(workspace, entry, work, { files: { 'receipt.txt': 'Taxi', 'other.txt': '' }, byFullPath })
    expect(['server.mjs', 'other.txt'].map((name) => existsSync(workspace.path(name)))).toEqual([true, false])
  },
)

test.for([50, 51, 64, 100])("a tool's name of %i characters reaches the model within 64, and Codex whole", (length) => {
  const names = ['a', 'b'].map((end) => end.padStart(length, 'x'))
  const namespace = { type: 'namespace', name: 'mcp__browser', tools: names.map((name) => ({ name })) }
  const { request, restore } = flatten({ tools: [namespace] }, 'namespace')
  for (const [index, { name }] of request.tools.entries()) {
    expect(name.length).toBeLessThanOrEqual(64)
    expect(names.filter((tool) => isOfferedAs(tool, name))).toEqual([names[index]])
    expect(restore({ item: { type: 'function_call', name } }).item).toMatchObject({
      namespace: 'mcp__browser',
      name: names[index],
    })
  }
})

const FOUR = ['owl', 'playwright', 'chrome-devtools', 'agent-browser']

test.for([
  ['all', 'mine', [...FOUR, 'mine']],
  [
    'everything',
    'selenium',
    [
      ...FOUR,
      'puppeteer',
      'executeautomation',
      'vibium',
      'lightpanda',
      'playwright-cli',
      'agent-browser-cli',
      'playwright-code',
      'chrome-devtools-code',
      'agent-browser-all',
      'selenium',
    ],
  ],
  ['everything', 'everything', ['everything']],
  ['lightpanda', 'lightpanda', ['lightpanda']],
])("--stacks %s, beside a stack of the user's called %s", async ([asked, id, expected], { workspace }) => {
  const selected = selectStacks(await settingsWith(workspace, [{ id, command: 'own' }], asked))
  expect(selected.map((stack) => stack.id)).toEqual(expected)
  expect(selected.at(-1).program.words).toEqual(['own'])
})

test('wirebench call shows a result and its nodes, and refuses what it cannot use', async ({ workspace }) => {
  const settings = await settingsWith(workspace, [paperStack()])
  const lines = []
  const call = (request) => callStack({ stack: 'paper', ...request }, settings, (text) => lines.push(text))
  await call({ tool: 'browser_snapshot', url: 'data:text/html,<html><body><a href="/x">Go</a></body></html>' })
  expect(lines.join('\n')).toMatch(/link "Go" \[ref=e1\][^]*from this result:\nlink "Go" ref="e1"/)
  await expect(call({ tool: 'browser_snapshot', json: '[]' })).rejects.toThrow('not a JSON object')
  await expect(call({ tool: 'nope' })).rejects.toThrow(/"nope".*browser_snapshot/)
})
