import { globSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { paperStack } from '../support/stacks.ts'
import { V8_FLAGS } from '../support/user-folder.ts'
import { ROOT, test as anywhere } from '../support/workspace.ts'

// macOS has no setsid.
const test = anywhere.skipIf(process.platform !== 'linux')
const PATIENTLY = { timeout: 100_000, interval: 20 }

/**
 * Starts a command in a process group of its own, on a stack that takes a lease for each start. The first `answering`
 * starts work. Each later one hangs, and its release takes as long as `releaseMs` says in turn.
 */
async function startAndHang(workspace, args, answering, releaseMs) {
  workspace.write('leases', '')
  workspace.write(
    'wirebench.config.ts',
    `import { appendFileSync, readFileSync } from 'node:fs'
    import { setTimeout as sleep } from 'node:timers/promises'
    const leases = ${JSON.stringify(workspace.path('leases'))}
    function setUp() {
      const ms = ${JSON.stringify(releaseMs)}[readFileSync(leases, 'utf8').split('+').length - 1 - ${answering}]
      appendFileSync(leases, '+')
      return { env: { DELAY_MS: ms ? '900000' : '0' }, tearDown: () => sleep(ms).then(() => appendFileSync(leases, '-')) }
    }
    export default { stacks: [{ ...${JSON.stringify(paperStack('leased'))}, setUp }] }`,
  )
  const running = workspace.run(
    'setsid',
    [process.execPath, ...V8_FLAGS, join(ROOT, 'cli/wirebench.js'), ...args.split(' ')],
    {
      AGENTIC_STACKS: 'leased',
      AGENTIC_TASKS: 'restricted-figure',
    },
  )
  await expect
    .poll(() => workspace.read('leases'), PATIENTLY)
    .toBe('+-'.repeat(answering) + '+'.repeat(releaseMs.length))
  return { running }
}

test.for([
  ['SIGINT', 'the command'],
  ['SIGINT', 'its process group'],
  ['SIGTERM', 'its process group'],
])('after %s to %s, the cell in hand is torn down before the exit', async ([signal, target], { workspace }) => {
  const { running } = await startAndHang(workspace, 'agentic', 1, [1000])
  process.kill(target === 'the command' ? running.pid : -running.pid, signal)
  const { exitCode, all } = await running
  expect([exitCode, workspace.read('leases')], all).toEqual([130, '+-+-'])
  expect(workspace.leftovers()).toEqual([])
  expect(globSync('output/runs/*/cells/**/seal.json', { cwd: workspace.dir })).toEqual([])
})

test('Ctrl-C tears down every concurrent session, also the slowest', async ({ workspace }) => {
  const args = 'bench --concurrency --levels 2 --browsers playwright'
  const { running } = await startAndHang(workspace, args, 2, [1, 1500])
  process.kill(-running.pid, 'SIGINT')
  const { exitCode, all } = await running
  expect([exitCode, workspace.read('leases')], all).toEqual([130, '+-+-++--'])
})

test.for(['agentic', 'agentic --dry-run', 'doctor', 'init --dialect'])(
  'Ctrl-C while %s probes a stack tears it down, and stores no plan',
  async (args, { workspace }) => {
    const { running } = await startAndHang(workspace, args, 0, [300])
    process.kill(-running.pid, 'SIGINT')
    const { exitCode, all } = await running
    expect([exitCode, workspace.read('leases')], all).toEqual([130, '+-'])
    expect(globSync('output/runs/*', { cwd: workspace.dir })).toEqual([])
    await expect.poll(() => workspace.leftovers(), PATIENTLY).toEqual([])
  },
)

test('a second Ctrl-C does not wait for a slow tear-down', async ({ workspace }) => {
  const { running } = await startAndHang(workspace, 'agentic', 0, [50_000])
  process.kill(-running.pid, 'SIGINT')
  for await (const line of running.iterable({ from: 'stderr' }))
    if (line.includes('Ctrl-C again')) process.kill(-running.pid, 'SIGINT')
  const { exitCode, all } = await running
  expect([exitCode, workspace.read('leases'), all]).toEqual([130, '+', expect.stringContaining('Ctrl-C again')])
  await expect.poll(() => workspace.leftovers(), PATIENTLY).toEqual([])
})
