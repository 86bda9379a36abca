import { expect } from 'vitest'
import { plan } from '../../../specs/agentic/plan.ts'
import { stackIdentity } from '../../../setup/stacks/probe.ts'
import { selectStacks } from '../../../setup/config/stack-selection.ts'
import { paperStack } from '../../support/stacks.ts'
import { test } from '../../support/workspace.ts'
import { probeStacks } from '../../../setup/config/planned-stacks.ts'

const CONTEXT = { bin: '/bin/it', chromium: '/bin/chromium', dir: '/cell' }

async function settingsWith(workspace, stacks, env = {}) {
  const settings = await workspace.settings({ AGENTIC_STACKS: stacks.map(({ id }) => id).join(), ...env })
  return { ...settings, configFile: workspace.path('wirebench.config.ts'), config: { stacks } }
}

test('a variant differs in flags, version, checkout or back end', async ({ workspace }) => {
  workspace.write('branch/server.js', '')
  const [, branch, older, cloud] = selectStacks(
    await settingsWith(workspace, [
      { id: 'base', command: 'node', args: [workspace.path('server.js'), '--browser={chromium}'] },
      { id: 'branch', extends: 'base', checkout: 'branch', args: ['--lean'] },
      { id: 'older', extends: 'playwright', version: '0.0.79' },
      { id: 'cloud', extends: 'chrome-devtools', cdp: 'ws://127.0.0.1:1/x' },
    ]),
  )
  expect(await branch.launch(CONTEXT)).toMatchObject({
    args: [workspace.path('branch/server.js'), '--browser=/bin/chromium', '--lean'],
    cwd: workspace.path('branch'),
  })
  expect(older.package).toBe('@playwright/mcp@0.0.79')
  expect(cloud.remote).toBe(true)
  expect((await cloud.launch({ ...CONTEXT, cdp: cloud.cdp })).args).toContain('--wsEndpoint=ws://127.0.0.1:1/x')
})

test("a command that starts in the cell's folder runs the other checkout's script", async ({ workspace }) => {
  for (const path of ['server.js', 'branch/server.js']) workspace.write(path, '')
  const [, branch] = selectStacks(
    await settingsWith(workspace, [
      { id: 'base', command: 'node', args: ['server.js'], cwd: '{dir}' },
      { id: 'branch', extends: 'base', checkout: 'branch' },
    ]),
  )
  expect((await branch.launch(CONTEXT)).args).toEqual([workspace.path('branch/server.js')])
})

test.for([
  [{ id: 'a', extends: 'a' }, 'leads back to itself'],
  [{ id: 'a', extends: 'b' }, '"extends" of the stack "a" names "b", which is unknown'],
  [{ id: 'playwright', command: 'x' }, 'the stack id "playwright" is taken'],
  [{ id: 'a', command: 'x', cdp: 'ws://h' }, 'Write {cdp} in its args or env'],
  [{ id: 'a', extends: 'playwright', checkout: 'gone' }, 'gone, which is not a folder'],
])('%j is refused', async ([entry, message], { workspace }) => {
  const settings = await settingsWith(workspace, [entry])
  expect(() => selectStacks(settings)).toThrow(message)
})

test("a stack's identity holds its flags, and neither its secrets nor what a hook provisions", async ({
  workspace,
}) => {
  const log = []
  const probe = async (cell, flag) => {
    const paper = paperStack()
    const setUp = () => ({ cdp: `ws://127.0.0.1:1/${cell}`, env: { LEASE: cell }, tearDown: () => log.push(cell) })
    const args = [...paper.args, flag, '--cdp={cdp}', '--api-key', `${cell}-plum`]
    return (await probeStacks(await settingsWith(workspace, [{ ...paper, args, setUp }])))[0]
  }
  const [first, second, third] = await Promise.all([probe('one', '--a'), probe('two', '--a'), probe('six', '--b')])
  expect(first.launch.args.slice(1)).toEqual(['--a', '--cdp={setUp}', '--api-key', '[redacted]'])
  expect(stackIdentity(first)).toEqual(stackIdentity(second))
  expect(stackIdentity(first)).not.toEqual(stackIdentity(third))
  expect(log.sort((a, b) => a.localeCompare(b))).toEqual(['one', 'six', 'two'])
})

test('a stack whose hook fails, or that cannot take the saved login, is skipped', async ({ workspace }) => {
  workspace.write('login.json', '{ "cookies": [] }')
  const stacks = [{ ...paperStack('hooked'), setUp: () => Promise.reject(new Error('no quota')) }, paperStack()]
  expect(
    await probeStacks(await settingsWith(workspace, stacks, { WIREBENCH_STORAGE_STATE: 'login.json' })),
  ).toMatchObject([
    { skipped: true, reason: 'its setUp hook failed: no quota' },
    { skipped: true, reason: expect.stringContaining('no way to take the saved login') },
  ])
})

test('a site that one stack cannot reach loses its tasks for that stack alone, and a differing user agent is flagged', async ({
  workspace,
}) => {
  const stacks = [
    paperStack(),
    paperStack('masked', { USER_AGENT: 'mask' }),
    { id: 'walled', extends: 'playwright', args: ['--blocked-origins=127.0.0.1:*'] },
  ]
  const { details } = await plan(await settingsWith(workspace, stacks, { AGENTIC_TASKS: 'book-upc-table' }))
  expect(details.blocks.map(({ arms }) => arms.map(({ stack }) => stack))).toEqual([['paper', 'masked']])
  expect(details.skipped_arms).toMatchObject([
    { stack: 'walled', reason: expect.stringMatching(/unreachable for walled.*AGENTIC_FIXTURE_BASE_URL/) },
  ])
  expect(details.notes).toContain('The stacks differ in user agent: node (paper); mask (masked); unknown (walled).')
})
