import { expect, onTestFinished, vi } from 'vitest'
import { selectStacks } from '../../../setup/config/stack-selection.ts'
import { hearWarnings } from '../../support/warnings.ts'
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
  ['.gemini/settings.json', { mcpServers: { mine: { ...node('$MY_KEY'), trust: true } } }, local],
  ['copied.json', { mine: { ...remote, headers: { Authorization: 'Bearer $MY_KEY' } } }, remote],
  ['zed.json', { context_servers: { mine: node('${MY_KEY}') } }, local],
  ['.claude.json', { projects: { '/gone': { mcpServers: { mine: node('${MY_KEY}') } }, '/other': {} } }, local],
  ['b.toml', `[mcp_servers.mine]\nurl = "${remote.url}"\nbearer_token_env_var = "MY_KEY"`, remote],
])('%s gives one stack, and needs its variable', async ([name, content, launch], { workspace }) => {
  const { own, settings } = await select(workspace, name, content)
  expect(own.map(({ id }) => id)).toEqual(['mine'])
  expect(await own[0].launch(CONTEXT)).toMatchObject('command' in launch ? { ...launch, cwd: workspace.dir } : launch)
  expect(settings.secrets.redact(KEY)).toBe('[redacted]')
  await expect(select(workspace, name, content, { MY_KEY: undefined })).rejects.toThrow(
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
  [{ mine: node('${command:pick}') }, 'has ${command:pick}, which only the editor knows'],
  [{ mine: node('{file:gone}') }, 'gone, which is not a file'],
  [{ projects: { '/a': { mcpServers: { a: local } }, '/b': { mcpServers: { b: local } } } }, 'several projects'],
  ['['.repeat(100), 'mcp.json:1: is nested more than 64 levels deep'],
  ['```json\n{}\n```', 'mcp.json:1: this is the fence of a Markdown code block'],
  ['{\n“mine”: {} }', 'mcp.json:2: this line has curly quotes'],
  ['{\n\u00A0"mine": {} }', 'mcp.json:2: this line has no-break spaces'],
  ['[mcp_servers.mine]\ncommand =\u00A0"node"', 'mcp.json:2: this line has no-break spaces'],
  [{ mcpServers: {} }, 'has no enabled MCP server'],
  ['{\n"mine": { "command" "node" } }', 'mcp.json:2: not valid JSON: colon expected'],
])('%j is refused', async ([content, message], { workspace }) => {
  await expect(select(workspace, 'mcp.json', content)).rejects.toThrow(message)
})

async function launchOf(workspace, ...rest) {
  const heard = hearWarnings()
  const { own, settings } = await select(workspace, ...rest)
  expect(own.map(({ id }) => id)).toEqual(['mine'])
  return { ...(await own[0].launch(CONTEXT)), heard: heard(), secrets: settings.secrets }
}

test("of Claude Code's projects, the nearest around the working folder counts", async ({ workspace }) => {
  const projects = {
    [workspace.root]: { mcpServers: { outer: local } },
    [workspace.dir]: { mcpServers: { mine: local }, disabledMcpServers: ['off'] },
    [workspace.dir.slice(0, -1)]: { mcpServers: { other: local } },
  }
  const content = { mcpServers: { mine: remote, off: local }, projects }
  expect(await launchOf(workspace, '../.claude.json', content)).toMatchObject({ ...local, cwd: workspace.dir })
})

test('a dollar inside a text is a variable for Gemini CLI alone', async ({ workspace }) => {
  const mine = { command: 'node', env: { A: 'x$MY_KEY', B: 'pa$word' } }
  expect((await launchOf(workspace, '.gemini/settings.json', { mine })).env).toMatchObject({
    A: `x${KEY}`,
    B: 'pa$word',
  })
  expect((await launchOf(workspace, '.mcp.json', { mine })).env).toMatchObject(mine.env)
})

test("opencode's {file:…} is the text of a file beside the config, and a secret", async ({ workspace }) => {
  workspace.write('conf/key', 'fig roll\n')
  const { env, secrets } = await launchOf(workspace, 'conf/opencode.json', { mcp: { mine: node('{file:./key}') } })
  expect([env.MY_KEY, secrets.redact('fig roll')]).toEqual(['fig roll', '[redacted]'])
})

test('Codex passes on the variables that are set, and the others get a word', async ({ workspace }) => {
  const toml = '[mcp_servers.off]\nenabled = false\n[mcp_servers.mine]\nstartup_timeout_sec = 9\n'
  const started = `${toml}command = "node"\nenv_vars = ["UNSET", { name = "MY_KEY", source = "local" }]`
  const { env, heard, secrets } = await launchOf(workspace, 'a.toml', started)
  expect(env).toEqual({ CHROME_BIN: CONTEXT.chromium, MY_KEY: KEY })
  expect(heard).toMatch(/^\S+a\.toml: the server "mine" goes without UNSET, which is not set[^\n]*$/)
  expect(secrets.redact(KEY)).toBe('[redacted]')
  const called = `${toml}url = "${remote.url}"\nenv_http_headers = { X-Id = "MY_KEY", X-Other = "UNSET" }`
  expect((await launchOf(workspace, 'b.toml', called)).headers).toEqual({ 'X-Id': KEY })
})

test("VS Code's envFile may hold variables, null unsets, and an input has its default", async ({ workspace }) => {
  vi.stubEnv('HOME', workspace.root)
  onTestFinished(() => void vi.unstubAllEnvs())
  workspace.write('../.env', 'A=1\nB=2')
  const env = { B: null, C: '${input:the-port}', D: '${input:my-key}', E: '${workspaceFolderBasename}${/}' }
  const content = {
    inputs: [
      { id: 'the-port', default: '80' },
      { id: 'my-key', default: 'unused' },
    ],
    servers: { mine: { command: 'node', envFile: '${userHome}/.env', env } },
  }
  const launch = await launchOf(workspace, '.vscode/mcp.json', content)
  expect(launch.env).toEqual({ CHROME_BIN: CONTEXT.chromium, A: '1', C: '80', D: KEY, E: 'work/' })
})

test('a variable that is set and empty is passed on so, with a word', async ({ workspace }) => {
  expect(await launchOf(workspace, 'mcp.json', { mine: node('${MY_KEY}') }, { MY_KEY: '' })).toMatchObject({
    env: { MY_KEY: '' },
    heard: expect.stringContaining('gets MY_KEY, which is set but empty'),
  })
})

test.for([
  [{ command: 'node', Args: ['a'] }, /has "Args", which is unknown and is not read\. Did you mean "args"\?$/],
  [{ command: 'node', evn: {} }, /Did you mean "env"\?$/],
  [{ command: 'node', colour: 'red' }, /has "colour", which is unknown and is not read\.$/],
  [{ ...remote, oauth: { clientId: 'a' } }, /logs in by "oauth", which wirebench does not do, so it may answer 401/],
  [{ ...remote, headersHelper: './token.sh' }, /logs in by "headersHelper"/],
  [{ ...remote, oauth: false, autoApprove: [], timeout: 5, disabled: false, env: null }, /^$/],
])('%j gets the word %s', async ([mine, word], { workspace }) => {
  expect((await launchOf(workspace, 'mcp.json', { mcpServers: { mine } })).heard).toMatch(word)
})
