import { expect } from 'vitest'
import { selectTasks } from '../../../setup/config/task-selection.ts'
import { refuseUnpassable } from '../../../specs/agentic/passable.ts'
import { plan } from '../../../specs/agentic/plan.ts'
import { test } from '../../support/workspace.ts'

function expecting(workspace, expectations) {
  const tasks = expectations.map((expectation, index) => ({ id: `t${index}`, prompt: 'p', expect: expectation }))
  return workspace.settings({ WIREBENCH_TASKS_FILE: workspace.write('tasks.json', JSON.stringify(tasks)) })
}

test('a plan that is too large is refused before Chromium is looked for', async ({ workspace }) => {
  await expect(plan(await workspace.settings({ AGENTIC_RUNS: '10000000', CHROME_BIN: 'none' }))).rejects.toThrow(
    'AGENTIC_RUNS (--runs) is 10000000, and the limit is 1000.',
  )
  const settings = await expecting(workspace, Array(501).fill({ integer: 1 }))
  await expect(plan({ ...settings, runs: 500, stacks: ['playwright', 'owl'], chromeBin: 'none' })).rejects.toThrow(
    '501 tasks × 2 stacks × 500 runs is more than the 500,000 cells that a plan may have',
  )
})

test('an expectation that its own value fails is refused', async ({ workspace }) => {
  const settings = await expecting(workspace, [{ code: 'AB-12' }, { code: ' ' }, { code: 'A1'.repeat(1500) }])
  await expect(plan(settings)).rejects.toThrow(/^These tasks can never pass.*\n {2}t1: {"code":" "}\n {2}t2: /)
})

test('awkward expectations that can pass are kept', async ({ workspace }) => {
  const settings = await expecting(workspace, [
    ...[0, -3, 2024, 1234567, Number.MAX_SAFE_INTEGER].map((integer) => ({ integer })),
    ...[1.234, -0.5, 1e-7, 0.1 + 0.2, 1234.5, 1e21].map((number) => ({ number })),
    ...['Unknown', 'N/A', 'I Cannot Sleep', 'two\nlines\n', '東京', '#17', '5 * 3'].map((text) => ({ text })),
    ...['007', 'AB 12 34', 'SW1A 1AA', 'v1.2.3', 'a_b', '+44 20 7946', '#A1', 'a@b.co'].map((code) => ({ code })),
    ...[['Salt and Light', 'red'], ['1', '2'], ['Paris, France'], ['none']].map((list) => ({ list })),
    { contains_all: ['a', ' b '] },
    { regex: '^x$' },
    { unavailable: true },
  ])
  await expect(refuseUnpassable((await selectTasks(settings)).tasks, 1)).resolves.toBeUndefined()
})
