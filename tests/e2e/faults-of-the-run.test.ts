import { spawnSync } from 'node:child_process'
import { globSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, vi } from 'vitest'
import { paperStack, runsOf } from '../support/stacks.ts'
import { ROOT, test } from '../support/workspace.ts'

const PATIENTLY = { timeout: 200_000, interval: 50 }
const env = {
  AGENTIC_STACKS: 'paper',
  AGENTIC_TASKS: 'book-upc-table,quote-form-submit,restricted-figure,catalogue-last-page',
}
const UNBROKEN = [
  ['book-upc-table', 'correct'],
  ['quote-form-submit', 'gave_up'],
  ['restricted-figure', 'correct'],
  ['catalogue-last-page', 'correct'],
]
const resume = (workspace) => workspace.suite('agentic', { ...env, WIREBENCH_RESUME: '1' })
const seals = (workspace) => globSync('output/runs/*/cells/*/[0-9]*/seal.json', { cwd: workspace.dir }).sort()
const verdicts = (workspace) =>
  runsOf(workspace.json('output/agentic.json')).map(({ task, outcome }) => [task, outcome])

/** The third cell hangs in its stack for as long as the file "hold" exists. */
async function startAndHang(workspace) {
  workspace.config({ stacks: [paperStack('paper', { FAULT: 'hold', ONLY_ON: 'restricted-figure/results' })] })
  workspace.write('hold', '')
  const running = workspace.wirebench(['agentic'], env)
  await vi.waitUntil(() => workspace.exists('holding'), PATIENTLY)
  return { running, release: () => workspace.remove('hold') }
}

test('Ctrl-C keeps what is finished, leaves nothing running, and --resume completes the same run', async ({
  workspace,
}) => {
  const { running, release } = await startAndHang(workspace)
  const second = await workspace.command(['agentic'], env)
  expect([second.exitCode, second.all]).toEqual([2, expect.stringContaining(`Another run (process ${running.pid}`)])

  running.kill('SIGINT')
  const { exitCode, all } = await running
  expect([exitCode, all.match(/^\[\d\/4\]/gm)]).toEqual([130, ['[1/4]', '[2/4]']])
  expect(workspace.leftovers()).toEqual([])
  expect(workspace.json('output/agentic.json').harness).toMatchObject({ complete: false, recorded_cells: 2 })
  const kept = seals(workspace).map((path) => workspace.read(path))
  release()

  const changed = await workspace.command(['agentic', '--resume', '--seed=2'], env)
  expect([changed.exitCode, changed.all]).toEqual([2, expect.stringContaining('seed was 1, and is now 2')])

  const resumed = await resume(workspace)
  expect(resumed.exitCode, resumed.all).toBe(0)
  expect(verdicts(workspace)).toEqual(UNBROKEN)
  expect(seals(workspace)).toHaveLength(4)
  expect(seals(workspace).map((path) => workspace.read(path))).toEqual(expect.arrayContaining(kept))
})

test('after a SIGKILL nothing is left running, and --resume measures a half-written cell again', async ({
  workspace,
}) => {
  const { running, release } = await startAndHang(workspace)
  running.kill('SIGKILL')
  await running
  await expect.poll(() => workspace.leftovers(), PATIENTLY).toEqual([])
  expect(seals(workspace)).toHaveLength(2)
  release()

  truncateSync(workspace.path(seals(workspace)[0].replace('seal.json', 'tap.jsonl')), 100)
  const resumed = await resume(workspace)
  expect(resumed.exitCode, resumed.all).toBe(0)
  expect(verdicts(workspace)).toEqual(UNBROKEN)
  expect(runsOf(workspace.json('output/agentic.json')).map(({ attempt }) => attempt)).toEqual([2, 1, 1, 1])
})

test('a run that is stopped while it plans, seals or publishes resumes to the same verdicts', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack()] })
  const sealed = (count) => () => seals(workspace).length >= count
  const moments = [
    ['SIGINT', () => workspace.exists('output/runs')],
    ['SIGKILL', () => globSync('output/runs/*/plan.json', { cwd: workspace.dir }).length > 0],
    ['SIGKILL', sealed(1)],
    ['SIGINT', sealed(2)],
    ['SIGKILL', () => sealed(4)() && workspace.json('output/agentic.json').harness.complete],
  ]
  let kept = []
  for (const [index, [signal, hasCome]] of moments.entries()) {
    const running = workspace.wirebench(['agentic', ...(index > 0 ? ['--resume'] : [])], env)
    await vi.waitUntil(hasCome, { ...PATIENTLY, interval: 10 })
    running.kill(signal)
    const stopped = await running
    expect(stopped.signal ?? stopped.exitCode, stopped.all).toBe(signal === 'SIGINT' ? 130 : signal)
    await expect.poll(() => workspace.leftovers(), PATIENTLY).toEqual([])
    for (const path of globSync('output/*.json', { cwd: workspace.dir }))
      expect(workspace.json(path)).toHaveProperty('schema_version')
    const now = seals(workspace).map((path) => workspace.read(path))
    expect(now).toEqual(expect.arrayContaining(kept))
    kept = now
  }

  workspace.write('output/agentic.json.4711.partial', '{"half')
  const resumed = await workspace.command(['agentic', '--resume'], env)
  expect([resumed.exitCode, resumed.all]).toEqual([0, expect.stringContaining('holds 4 of 4 cells')])
  expect(verdicts(workspace)).toEqual(UNBROKEN)
  expect(seals(workspace)).toHaveLength(4)
  expect(globSync('output/**/*partial*', { cwd: workspace.dir })).toEqual([])
})

const NAMESPACE = ['--mount', ...(process.getuid() === 0 ? [] : ['--map-root-user'])]

test.skipIf(spawnSync('unshare', [...NAMESPACE, 'true']).status !== 0)(
  'a full disk stops the run, names the cause and tears nothing',
  async ({ workspace }) => {
    workspace.config({ stacks: [paperStack()] })
    const wirebench = `node ${join(ROOT, 'cli/wirebench.js')} agentic --output disk`
    const script = `mkdir disk && mount -t tmpfs -o size=96k tmpfs disk && ${wirebench}; code=$?; cp -r disk output; exit $code`
    const full = await workspace.run('unshare', [...NAMESPACE, 'sh', '-c', script], env)
    expect([full.exitCode, full.all]).toEqual([
      3,
      expect.stringMatching(/ended with no verdict: ENOSPC: no space left on device/),
    ])
    expect(globSync('output/**/*partial*', { cwd: workspace.dir })).toEqual([])
    for (const path of globSync('output/**/*.json', { cwd: workspace.dir }))
      expect(workspace.json(path)).toBeTypeOf('object')
    expect(seals(workspace).length).toBeGreaterThan(0)
    expect(workspace.leftovers()).toEqual([])

    expect((await resume(workspace)).exitCode).toBe(0)
    expect(verdicts(workspace)).toEqual(UNBROKEN)
  },
)
