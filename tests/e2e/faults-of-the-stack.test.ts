import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished } from 'vitest'
import { listProcesses } from '../../setup/process/process-table.ts'
import { USERS_CHROMIUM } from '../support/quick-chromium.ts'
import { paperStack, runsOf } from '../support/stacks.ts'
import { test } from '../support/workspace.ts'

async function runWith(workspace, faults, env = {}) {
  workspace.config({
    stacks: faults.map((FAULT) => paperStack(FAULT, { FAULT, ONLY_ON: 'restricted-figure/results' })),
  })
  const { exitCode, all } = await workspace.suite('agentic', {
    AGENTIC_STACKS: faults.join(),
    AGENTIC_TASKS: 'restricted-figure',
    ...env,
  })
  expect(exitCode, all).toBe(0)
  expect(workspace.leftovers()).toEqual([])
  return Object.fromEntries(runsOf(workspace.json('output/agentic.json')).map((run) => [run.stack, run]))
}

const ends = (outcome, outcome_reason, detail) => ({
  outcome,
  outcome_reason,
  outcome_detail: expect.stringMatching(detail),
})

test('a stack that dies or misbehaves costs its own cell at most', async ({ workspace }) => {
  const expected = {
    exit: ends('blocked', 'stack_crashed', /exited with code 7/),
    'exit-mid-message': ends('blocked', 'stack_crashed', /exited with code 7/),
    'flood-stdout': ends('blocked', 'output_limit', /traffic passed the limit of 134217728 bytes/),
    'endless-message': ends('blocked', 'output_limit', /one message passed the limit of 33554432 bytes/),
    'flood-stderr': { outcome: 'correct' },
    garbage: { outcome: 'correct' },
    'corrupt-image': { outcome: 'correct', image_dimensions_measured: false, image_blocks_forced: 1 },
    'gigantic-image': { outcome: 'correct', image_dimensions: ['16000x2000'], image_tokens: 42_667 },
  }
  expect(await runWith(workspace, Object.keys(expected))).toMatchObject(expected)
})

test('a stack that never answers is ended at the deadline, although it and its child ignore SIGTERM', async ({
  workspace,
}) => {
  const { stubborn } = await runWith(workspace, ['stubborn'], { AGENTIC_TASK_TIMEOUT: '5' })
  expect(stubborn).toMatchObject({ ...ends('timeout', 'deadline', /no answer within 5 s/), completed: false })
})

test.for(['playwright', 'chrome-devtools'])(
  'a Chromium that is killed under %s leaves the playbook stuck',
  async (stack, { workspace }) => {
    const site = createServer(() => {}).listen(0, '127.0.0.1')
    onTestFinished(() => site.close().closeAllConnections())
    await once(site, 'listening')
    const task = {
      id: 'slow',
      url: `http://127.0.0.1:${site.address().port}/`,
      prompt: 'Report the code.',
      expect: { integer: 1 },
    }
    workspace.write(
      'wirebench.config.ts',
      `export default { tasks: [{ ...${JSON.stringify(task)}, playbook: async (page) => (await page.read()).after('Code') }] }`,
    )
    const running = workspace.suite('agentic', { ...USERS_CHROMIUM, AGENTIC_STACKS: stack })
    await once(site, 'request')
    const browsers = listProcesses().filter(
      (entry) => entry.paths().includes(`--user-data-dir=${workspace.tmp}`) && !entry.paths().includes('--type='),
    )
    expect(browsers).toHaveLength(1)
    process.kill(browsers[0].pid, 'SIGKILL')

    const { exitCode, all } = await running
    expect(exitCode, all).toBe(0)
    expect(runsOf(workspace.json('output/agentic.json')), all).toMatchObject([
      ends('gave_up', 'playbook_stuck', /navigate|snapshot|the page shows no/),
    ])
    expect(workspace.leftovers()).toEqual([])
  },
)
