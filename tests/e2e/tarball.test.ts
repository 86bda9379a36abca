import { chmodSync, copyFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { allSettings } from '../../specs/settings.ts'
import { brokenLinks } from '../docs/broken-links.ts'
import { ROOT, Workspace } from '../support/workspace.ts'
import { COMMAND, installPackage, KIOSK, RELEASED_CONFIG } from './installed-package.ts'

const workspace = new Workspace()
const command = workspace.path(COMMAND)
const wirebench = (args, env = {}) => workspace.run(command, args, env)

beforeAll(() => installPackage(workspace))
afterAll(() => workspace.remove())

test('every link in the installed manual leads somewhere', () => {
  expect(brokenLinks(workspace.path('node_modules/wirebench'))).toEqual([])
})

test('a form-level server goes from a client config to a result, by way of init --dialect and doctor', async () => {
  copyFileSync(KIOSK, workspace.path('server.mjs'))
  const kiosk = { command: 'node', args: ['server.mjs'], env: { LICENCE: '${MY_KEY}' } }
  workspace.write('.mcp.json', JSON.stringify({ mcpServers: { kiosk } }))
  workspace.write('.env', 'export MY_KEY="plum tart" # for the kiosk\r\nAGENTIC_STACKS=kiosk\r\n')

  const init = await wirebench(['init', '--dialect', '--mcp-config', '.mcp.json'])
  expect(init.exitCode, init.all).toBe(0)
  const finished = workspace.read('kiosk.dialect.ts')

  const doctor = await wirebench(['doctor'])
  expect(doctor.exitCode, doctor.all).toBe(0)
  expect(doctor.all).toMatch(/✓ kiosk: dialect kiosk: open, read, click, submit, fillByLabel/)

  const run = await wirebench(['agentic', '--tasks', 'quote-form-submit'])
  expect(run.exitCode, run.all).toBe(0)
  const { stacks, results } = workspace.json('output/agentic.json')
  expect(results).toMatchObject([
    { stack: 'kiosk', run_details: [{ outcome: 'correct', tool_calls: { transport: 4 } }] },
  ])
  expect(stacks).toMatchObject([
    {
      version: '3.1.0',
      launch: { command: 'node', args: ['server.mjs'], env: { LICENCE: '[redacted]' }, cwd: '.' },
      dialect_source: finished,
      reaches_site: true,
      viewport: '1280x720',
    },
  ])
  expect((await workspace.run('grep', ['-rl', 'plum tart', 'output'])).all).toBe('')
  expect(workspace.exists('output/index.html')).toBe(true)
  expect(workspace.leftovers()).toEqual([])
})

test("the package's types accept a right config, that of 0.1.0 and every setting, and refuse a wrong one", async () => {
  const config = (runs) => `import { defineConfig, defineDialect } from 'wirebench'
export default defineConfig({
  settings: { runs: ${runs} },
  stacks: [{ id: 'cloud', extends: 'playwright', setUp: async ({ dir }) => ({ cdp: dir, tearDown: async () => 1 }) }],
  dialects: [defineDialect({ id: 'd', tools: ['t'], verbs: (session) => ({
    open: async (url) => void (await session.call('t', { url })),
    read: async () => ({ nodes: [] }),
  }) })],
  tasks: [{ id: 't', prompt: 'p', url: 'u', reset: () => fetch('u'), check: ({ reply }) => reply !== null,
    playbook: async (page) => (await page.read()).after('Total') }],
})`
  workspace.write('right.mts', config('2'))
  workspace.write('wrong.mts', config("'two'"))
  copyFileSync(RELEASED_CONFIG, workspace.path('released.mts'))
  const keys = JSON.stringify(allSettings.map(([key]) => key))
  workspace.write(
    'keys.mts',
    `import type { Config } from 'wirebench'\nexport const keys: (keyof NonNullable<Config['settings']>)[] = ${keys}`,
  )
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'esnext', '--types', 'node']
  const { all } = await workspace.run(join(ROOT, 'node_modules/.bin/tsc'), [
    ...flags,
    '--typeRoots',
    join(ROOT, 'node_modules/@types'),
    'right.mts',
    'released.mts',
    'keys.mts',
    'wrong.mts',
  ])
  expect(all.trim()).toMatch(/^wrong\.mts\(3,\d+\): error TS2322: Type 'string' is not assignable to type 'number'\.$/)
})

test('on a Node that is too old, the command fetches a supported one once and says so', async () => {
  const old = workspace.write('old.mjs', "Object.defineProperty(process.versions, 'node', { value: '20.20.2' })")
  // Stands in for npm: "install --prefix P … name@version" puts this very Node there.
  const npm = `#!/bin/sh\nfor spec; do :; done\nbin="$3/node_modules/\${spec%@*}/bin"\nmkdir -p "$bin" && ln -s '${process.execPath}' "$bin/node"\n`
  chmodSync(workspace.write('bin/npm', npm), 0o755)
  const env = { PATH: `${workspace.path('bin')}:/usr/bin:/bin`, WIREBENCH_CACHE_DIR: workspace.path('cache') }
  const start = (...args) => workspace.run(process.execPath, ['--import', old, command, ...args], env)

  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  expect(await start('--version')).toMatchObject({
    exitCode: 0,
    stdout: version,
    stderr: expect.stringContaining('Fetching Node'),
  })
  expect(await start('agentic', '--runs', 'x')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/^AGENTIC_RUNS/),
  })
})
