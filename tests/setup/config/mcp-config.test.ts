import { expect } from 'vitest'
import { selectStacks } from '../../../setup/config/stack-selection.ts'
import { test } from '../../support/workspace.ts'

const KEY = 'plum tart'
const CONTEXT = { bin: '/bin/it', chromium: '/bin/chromium', dir: '/cell' }

async function select(workspace, name, content, env = {}) {
  const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2)
  workspace.write(name, `\ufeff${text.replaceAll('\n', '\r\n')}`)
  const settings = await workspace.settings({ WIREBENCH_MCP_CONFIG: name, MY_KEY: KEY, ...env })
  return { settings, own: selectStacks(settings).filter(({ configured }) => configured) }
}

const local = { command: 'node', args: ['server.js', '--port=0'], env: { MY_KEY: KEY } }
const remote = { url: 'http://localhost:8931/mcp', headers: { Authorization: `Bearer ${KEY}` } }
const node = (value) => ({ ...local, env: { MY_KEY: value } })

test.for([
  ['bare.json', { mine: node('${MY_KEY}'), theme: 'dark' }, local],
  ['.mcp.json', { mcpServers: { mine: { ...node('${MY_KEY}'), args: ['server.js', '--port=${PORT:-0}'] } } }, local],
  [
    '.cursor/mcp.json',
    { mcpServers: { mine: { ...remote, headers: { Authorization: 'Bearer ${env:MY_KEY}' } } } },
    remote,
  ],
  ['line.json', { mcpServers: { mine: { command: 'node "server.js" --port=0', env: node('${MY_KEY}').env } } }, local],
  ['.vscode/mcp.json', `{ // mine\n"servers": { "mine": ${JSON.stringify(node('${input:my-key}'))}, }, }`, local],
  [
    'settings.json',
    { mcp: { servers: { mine: node('${env:MY_KEY}'), off: { command: 'x', disabled: true } } } },
    local,
  ],
  [
    'opencode.json',
    { mcp: { mine: { type: 'local', command: ['node', ...local.args], environment: node('{env:MY_KEY}').env } } },
    local,
  ],
  [
    'a.toml',
    '[mcp_servers.mine]\ncommand = "node"\nargs = ["server.js", "--port=0"]\nenv_vars = ["MY_KEY"]\n[mcp_servers.off]\nenabled = false',
    local,
  ],
  ['b.toml', `[mcp_servers.mine]\nurl = "${remote.url}"\nbearer_token_env_var = "MY_KEY"`, remote],
  [
    'c.toml',
    `[mcp_servers.mine]\nurl = "${remote.url}"\nenv_http_headers = { X-Id = "MY_KEY" }`,
    { headers: { 'X-Id': KEY } },
  ],
])('%s gives one stack, and needs its variable', async ([name, content, launch], { workspace }) => {
  const { own, settings } = await select(workspace, name, content)
  expect(own.map(({ id }) => id)).toEqual(['mine'])
  expect(await own[0].launch(CONTEXT)).toMatchObject('command' in launch ? { ...launch, cwd: workspace.dir } : launch)
  expect(settings.secrets.redact(KEY)).toBe('[redacted]')
  await expect(select(workspace, name, content, { MY_KEY: '' })).rejects.toThrow(
    `${name as string}: the stack "mine" needs the variable MY_KEY`,
  )
})

test("the workspace folder is the config's project", async ({ workspace }) => {
  const mine = { command: 'node', args: ['${workspaceFolder}/server.js'] }
  const { own } = await select(workspace, 'project/.vscode/mcp.json', { servers: { mine } })
  expect(await own[0].launch(CONTEXT)).toMatchObject({ args: [workspace.path('project/server.js')] })
})

test.for([
  [['npx', '-y', 'my-mcp@latest', '--flag'], { package: 'my-mcp@latest' }],
  [['cmd', '/c', 'npx', '@me/mcp', '--flag'], { package: '@me/mcp' }],
  [['npx', '--package=tools@2', 'serve', '--flag'], { package: 'tools@2', bin: 'serve' }],
])('%j becomes a package, to be installed off the clock', async ([[command, ...args], wanted], { workspace }) => {
  const { own } = await select(workspace, 'mcp.json', { mine: { command, args } })
  expect(own).toMatchObject([wanted])
  expect(await own[0].launch(CONTEXT)).toMatchObject({ command: '/bin/it', args: ['--flag'] })
})

test('of several servers only the one that is named is read', async ({ workspace }) => {
  const content = { mcpServers: { database: { command: '${UNSET}' }, mine: local } }
  for (const AGENTIC_STACKS of ['', 'all', 'playwright']) {
    await expect(select(workspace, 'mcp.json', content, { AGENTIC_STACKS })).rejects.toThrow(
      'several servers: database, mine',
    )
  }
  expect((await select(workspace, 'mcp.json', content, { AGENTIC_STACKS: 'mine,all' })).own).toMatchObject([
    { id: 'mine' },
  ])
})

test.for([
  [{ playwright: local }, 'has a server "playwright", which is the id of a built-in stack'],
  [{ mine: { type: 'sse', url: remote.url } }, 'uses the old SSE transport'],
  [{ mine: { command: 'node', args: 'server.js' } }, 'the server "mine" is not valid: args'],
  [{ servers: { mine: { args: ['server.js'] } } }, 'has neither a "command" nor a "url"'],
  [{ mcpServers: {} }, 'has no enabled MCP server'],
  ['{\n"mine": { "command" "node" } }', 'mcp.json:2: not valid JSON: colon expected'],
])('%j is refused', async ([content, message], { workspace }) => {
  await expect(select(workspace, 'mcp.json', content)).rejects.toThrow(message)
})
