import { globSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { paperStack } from '../support/stacks.ts'
import { ROOT, test } from '../support/workspace.ts'

const PATIENTLY = { timeout: 100_000, interval: 20 }
const HELD_IN_A_CELL = paperStack('leased', { FAULT: 'hold', ONLY_ON: 'restricted-figure/results' })
const HELD_IN_THE_PROBE = {
  id: 'leased',
  command: process.execPath,
  args: ['-e', "fs.writeFileSync(process.argv[1], ''); setInterval(() => {}, 1000)"],
}

/** Starts a command in a process group of its own, and waits until the stack hangs with a lease in hand. */
async function startAndHang(workspace, args, stack, releaseMs) {
  const entry = stack === HELD_IN_THE_PROBE ? { ...stack, args: [...stack.args, workspace.path('holding')] } : stack
  workspace.write(
    'wirebench.config.ts',
    `import { appendFileSync } from 'node:fs'
    import { setTimeout as sleep } from 'node:timers/promises'
    const note = (word) => appendFileSync(${JSON.stringify(workspace.path('leases'))}, word + ' ')
    function setUp() {
      note('taken')
      return { tearDown: () => sleep(${releaseMs}).then(() => note('released')) }
    }
    export default { stacks: [{ ...${JSON.stringify(entry)}, setUp }] }`,
  )
  workspace.write('hold', '')
  const running = workspace.run('setsid', [process.execPath, join(ROOT, 'cli/wirebench.js'), ...args], {
    AGENTIC_STACKS: 'leased',
    AGENTIC_TASKS: 'restricted-figure',
  })
  await expect.poll(() => workspace.exists('holding'), PATIENTLY).toBe(true)
  return { running }
}

const onLinux = test.skipIf(process.platform !== 'linux')

onLinux.for([
  ['SIGINT', 'the command'],
  ['SIGINT', 'its process group'],
  ['SIGTERM', 'its process group'],
])('after %s to %s, the cell in hand is torn down before the exit', async ([signal, target], { workspace }) => {
  const { running } = await startAndHang(workspace, ['agentic'], HELD_IN_A_CELL, 700)
  process.kill(target === 'the command' ? running.pid : -running.pid, signal)
  const { exitCode, all } = await running
  expect([exitCode, workspace.read('leases')], all).toEqual([130, 'taken released taken released '])
  expect(workspace.leftovers()).toEqual([])
  expect(globSync('output/runs/*/cells/**/seal.json', { cwd: workspace.dir })).toEqual([])
})

onLinux.for(['agentic', 'agentic --dry-run', 'doctor'])(
  'Ctrl-C while %s probes a stack tears it down, and stores no plan',
  async (command, { workspace }) => {
    const { running } = await startAndHang(workspace, command.split(' '), HELD_IN_THE_PROBE, 300)
    process.kill(-running.pid, 'SIGINT')
    const { exitCode, all } = await running
    expect([exitCode, workspace.read('leases')], all).toEqual([130, 'taken released '])
    expect(globSync('output/runs/*', { cwd: workspace.dir })).toEqual([])
    await expect.poll(() => workspace.leftovers(), PATIENTLY).toEqual([])
  },
)

onLinux('a second Ctrl-C does not wait for a slow tear-down', async ({ workspace }) => {
  const { running } = await startAndHang(workspace, ['agentic'], HELD_IN_THE_PROBE, 50_000)
  process.kill(-running.pid, 'SIGINT')
  for await (const line of running.iterable({ from: 'stderr' }))
    if (line.includes('Ctrl-C again')) process.kill(-running.pid, 'SIGINT')
  const { exitCode, all } = await running
  expect([exitCode, workspace.read('leases'), all]).toEqual([130, 'taken ', expect.stringContaining('Ctrl-C again')])
  await expect.poll(() => workspace.leftovers(), PATIENTLY).toEqual([])
})
