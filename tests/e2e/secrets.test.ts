import { once } from 'node:events'
import { globSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { expect, onTestFinished } from 'vitest'
import { allSettings } from '../../specs/settings.ts'
import { countTokens } from '../../setup/evidence/tokens.ts'
import { listProcesses } from '../../setup/process/process-table.ts'
import { startModelServer } from '../support/model-server.ts'
import { paperStack, runsOf } from '../support/stacks.ts'
import { test } from '../support/workspace.ts'

const PLANT = 'Pl4nted'

test('a secret in every token setting, header and stack variable is in no output, log or argument', async ({
  workspace,
}) => {
  const tokens = Object.fromEntries(
    allSettings.flatMap(([, { env, secret }], index) => (secret ? [[env, `${PLANT}-setting-${index}`]] : [])),
  )
  tokens.AGENTIC_HEADERS = `api-key: ${tokens.AGENTIC_HEADERS}`
  const model = await startModelServer({ token: tokens.AGENTIC_AUTH_TOKEN })
  const tattler = createServer((request, response) =>
    response.writeHead(401).end(`Refused ${request.url} ${JSON.stringify(request.headers)}`),
  )
  onTestFinished(() => tattler.close().closeAllConnections())
  await once(tattler.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${tattler.address().port}`
  workspace.config({
    stacks: [
      paperStack('paper', {
        FAULT: 'echo-environment',
        API_KEY: `${PLANT} "quoted"`,
        UNSUSPECTED: `${PLANT}-variable`,
      }),
      {
        id: 'remote',
        url: `${url}/mcp?key=${PLANT}-query`,
        headers: { Authorization: `Bearer ${PLANT}-bearer`, 'X-Team': `${PLANT}-header` },
      },
    ],
  })

  const seenArguments = new Set()
  const watch = setInterval(() => {
    for (const line of listProcesses().map((entry) => entry.paths()))
      if (line.includes(workspace.root)) seenArguments.add(line)
  }, 100)
  const args = [
    '--stacks=paper,remote,owl',
    '--tasks=restricted-figure',
    '--agents=claude-code-cli',
    '--model=scripted,small',
    '--runs=1',
  ]
  const { all } = await workspace.wirebench(['agentic', ...args], {
    ...tokens,
    ...model.env,
    OWL_BROWSER_URL: url,
    AGENTIC_FIXTURE_HOST: '127.0.0.1',
  })
  clearInterval(watch)

  const document = workspace.json('output/agentic.json')
  const played = runsOf(document).find(({ correct }) => correct)
  expect(workspace.read(`output/${played?.evidence}/tap.jsonl`), all).toMatch(/UNSUSPECTED[\\":]+\[redacted\]/)
  expect(document.stacks.slice(1).map(({ reason }) => reason)).toEqual(
    Array(2).fill(expect.stringContaining('[redacted]')),
  )
  expect([...seenArguments].join()).toContain('stdio-tap')

  const files = globSync('output/**', { cwd: workspace.dir }).filter((path) => statSync(workspace.path(path)).isFile())
  expect(files.filter((path) => workspace.read(path).includes(PLANT))).toEqual([])
  expect(
    [all, ...seenArguments, JSON.stringify(model.requests.map(({ body }) => body))].filter((text) =>
      text.includes(PLANT),
    ),
  ).toEqual([])
})

test("a token in a task's URL reaches the site, is counted, and is written nowhere", async ({ workspace }) => {
  const token = `${PLANT}+cd/ef9==`
  const site = createServer((request, response) =>
    response.end(`<html><body><p>${request.url.endsWith(token) ? 'Welcome' : 'Refused'}</p></body></html>`),
  )
  onTestFinished(() => site.close().closeAllConnections())
  await once(site.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${site.address().port}/?token=${token}`
  workspace.write(
    'wirebench.config.mjs',
    `export default { stacks: [${JSON.stringify(paperStack())}], tasks: [{ id: 'greet', url: '${url}', prompt: 'Read it.',
      expect: { text: 'Welcome' }, playbook: async (page) => (await page.read()).match(/(Welcome|Refused)/) }] }`,
  )
  const { exitCode, all } = await workspace.suite(
    'agentic',
    { AGENTIC_STACKS: 'paper', AGENTIC_TASKS: 'greet' },
    { report: true },
  )
  expect(exitCode, all).toBe(0)
  const [{ steps }] = runsOf(workspace.json('output/agentic.json'))
  expect(steps[0].argument_tokens).toBe(countTokens(JSON.stringify({ url })).tokens)
  const files = globSync('output/**', { cwd: workspace.dir }).filter((path) => statSync(workspace.path(path)).isFile())
  expect(files.filter((path) => workspace.read(path).includes(PLANT))).toEqual([])
  expect(await workspace.verify()).toMatchObject({ verified: true })
})

test('a resume under a limit that is used up says so, and asks the model for no cell', async ({ workspace }) => {
  const model = await startModelServer()
  workspace.config({ stacks: [paperStack()] })
  const env = {
    ...model.env,
    AGENTIC_STACKS: 'paper',
    AGENTIC_TASKS: 'restricted-figure',
    AGENTIC_AGENTS: 'chat-loop',
    WIREBENCH_MAX_TOKENS: '1',
  }
  const attempts = () => globSync('output/runs/*/cells/*/*', { cwd: workspace.dir })
  await workspace.suite('agentic', env)
  const before = attempts()
  const { exitCode, all } = await workspace.suite('agentic', { ...env, WIREBENCH_RESUME: '1' })
  expect(all).toMatch(/already spent [1-9]\d+ of the 1 model tokens of --max-tokens\. Raise the limit/)
  expect([exitCode, attempts()]).toEqual([3, before])
})
