import { expect } from 'vitest'
import { candidatesOf, selectPlayers } from '../../../setup/config/agent-selection.ts'
import { test } from '../../support/workspace.ts'

const GATEWAY = { URL: '{baseUrl}', KEY: '{token}' }
const mine = (more) => ({ id: 'mine', command: 'node', args: ['agent.js', '{prompt}', '{mcpConfig}'], ...more })
const alone = (more) => mine({ args: ['agent.js'], ownBrowser: true, ...more })

async function settingsWith(workspace, agents, env) {
  workspace.write('agent.js', '')
  return { ...(await workspace.settings(env)), configFile: workspace.path('wirebench.config.ts'), config: { agents } }
}

test.for([
  [[mine({ command: 'no-such-program' })], /"mine" has the command "no-such-program", which is not a program/],
  [[mine({ command: 'node agent.js' })], /put its arguments in args/],
  [[mine({ args: ['lost.js', '{mcpConfig}'] })], /runs \S+lost\.js, which does not exist/],
  [[mine({ cwd: 'lost' })], /has the cwd \S+lost, which is not a folder/],
  [[mine({ env: { URL: '{base_url}' } })], /has \{base_url\}, which nothing fills\. Write \{baseUrl\}/],
  [[mine({ env: { KEY: '{apiKey}' } })], /has \{apiKey\}, which nothing fills\. Choose from \{prompt\}, /],
  [[mine({ args: ['agent.js'] })], /no way to reach a stack/],
  [[mine({ ownBrowser: true })], /no stack for its \{mcpConfig\}/],
  [[mine({ env: { URL: '{baseUrl}' } })], /no \{token\}/],
  [[mine({ env: { MODEL: '{model}' } })], /no \{baseUrl\}/],
  [[alone({ command: 'sh', args: ['-ec', 'run "{prompt}"'] })], /\{prompt\} inside a script/],
  [[alone({ command: 'env', args: ['python3', '-u', '-c', 'run("{prompt}")'] })], /\{prompt\} inside a script/],
  [[mine({ id: 'chat-loop' })], /the agent id "chat-loop" is taken/],
  [[mine(), mine()], /the agent id "mine" is taken/],
  [[alone({ env: GATEWAY })], /its own browser, which the model "scripted" cannot drive/],
])('refuses %j', async ([agents, message], { workspace }) => {
  const settings = await settingsWith(workspace, agents, { AGENTIC_MODEL: 'scripted' })
  await expect(selectPlayers(settings)).rejects.toThrow(message)
})

test.for([
  alone({ args: ['agent.js', '-p', '{prompt}', '--options={"steps":3}'] }),
  alone({ args: ['-e', 'const {argv} = process', '{prompt}'] }),
  alone({ command: 'sh', args: ['-c', 'run "$1"', 'sh', '{prompt}'] }),
])('accepts %j', async (entry, { workspace }) => {
  expect(await candidatesOf(await settingsWith(workspace, [entry]))).toMatchObject([{ decides: 'unseen' }])
})

test("the config's agents run unless others are named, and only a playbook makes one scripted", async ({
  workspace,
}) => {
  const agents = [mine({ env: GATEWAY }), mine({ id: 'blind', version: '2' }), alone({ id: 'alone' })]
  const { players } = await selectPlayers(await settingsWith(workspace, agents, { AGENTIC_MODEL: 'scripted' }))
  expect(players).toMatchObject([
    { agent: 'mine', model: 'scripted', scripted: true, version: 'unknown' },
    { agent: 'blind', model: null, scripted: false, version: '2' },
    { agent: 'alone', model: null, scripted: false },
  ])
  await expect(selectPlayers(await settingsWith(workspace, agents, { AGENTIC_AGENTS: 'min' }))).rejects.toThrow(/mine/)
})

test('a key is not published with the command', async ({ workspace }) => {
  const entry = alone({ env: { API_KEY: 'sk-written-out-123456', OTHER_KEY: '${KEY}' } })
  const { players } = await selectPlayers(await settingsWith(workspace, [entry], { KEY: 'sk-from-outside-123456' }))
  expect(JSON.stringify(players)).toContain('API_KEY')
  expect(JSON.stringify(players)).not.toContain('123456')
})
