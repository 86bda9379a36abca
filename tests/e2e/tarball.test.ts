import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execa } from 'execa'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { allSettings } from '../../specs/settings.ts'
import { startOrderApp } from '../compatibility/order-app.ts'
import { ROOT, Workspace } from '../support/workspace.ts'

const workspace = new Workspace()
const command = workspace.path('node_modules/wirebench/cli/wirebench.js')
const KIOSK = join(import.meta.dirname, 'data/kiosk-server.mjs')
const RELEASED_CONFIG = join(ROOT, 'tests/compatibility/configs/data/0.1.0.config.ts')
const wirebench = (args, env = {}) => workspace.run(command, args, env)

// No registry can be reached here, so the tarball is unpacked beside links to its declared dependencies, and to no others.
beforeAll(async () => {
  await execa('npm', ['pack', '--pack-destination', workspace.root], { cwd: ROOT })
  const tarball = readdirSync(workspace.root).find((name) => name.endsWith('.tgz'))
  mkdirSync(workspace.path('node_modules/wirebench'), { recursive: true })
  await execa('tar', ['-xzf', join(workspace.root, tarball), '--strip-components=1'], {
    cwd: workspace.path('node_modules/wirebench'),
  })
  for (const name of Object.keys(workspace.json('node_modules/wirebench/package.json').dependencies)) {
    mkdirSync(dirname(workspace.path(`node_modules/${name}`)), { recursive: true })
    symlinkSync(join(ROOT, 'node_modules', name), workspace.path(`node_modules/${name}`))
  }
})

afterAll(() => workspace.remove())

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

test('a config that was written for 0.1.0 runs, with its dialect, hooks, playbook and settings', async () => {
  const [user, app] = [new Workspace(), await startOrderApp()]
  onTestFinished(() => {
    app.close()
    user.remove()
  })
  symlinkSync(workspace.path('node_modules'), user.path('node_modules'))
  copyFileSync(RELEASED_CONFIG, user.path('wirebench.config.ts'))
  copyFileSync(KIOSK, user.path('server.mjs'))

  const { exitCode, all } = await user.run(command, ['agentic', '--strict'], { APP_URL: app.url })
  expect(exitCode, all).toBe(0)
  expect(app.visits).toEqual(['/lease', '/release', '/reset', '/lease', '/order', '/cancel', '/release', '/reason'])
  expect(user.json('output/agentic.json')).toMatchObject({
    harness: { run_config: { seed: 7, max_turns: 12 } },
    stacks: [{ id: 'leased', dialect: 'kiosk' }],
    tasks: [{ id: 'cancel-order', shape: 'checked' }],
    results: [{ run_details: [{ outcome: 'correct', tool_calls: { transport: 4 } }] }],
  })
  expect(await user.run(command, ['bench', '--dry-run'], { APP_URL: app.url })).toMatchObject({
    exitCode: 0,
    all: expect.stringContaining('1 browser and 1 stack; 3 iterations'),
  })
  expect(user.leftovers()).toEqual([])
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
