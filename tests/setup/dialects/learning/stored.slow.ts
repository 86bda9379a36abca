import { join } from 'node:path'
import { expect } from 'vitest'
import { findRun } from '../../../../setup/evidence/run-folder.ts'
import { planMerge } from '../../../../specs/run/merge.ts'
import { paperStack, runsOf } from '../../../support/stacks.ts'
import { test } from '../../../support/workspace.ts'

const { command, args } = paperStack()
const PROXY = join(import.meta.dirname, '../../../support/renaming-proxy.mjs')
const RUN = { AGENTIC_STACKS: 'renamed', AGENTIC_TASKS: 'travel-stock-drilldown,book-upc-table' }

test('shards and later runs take a stored dialect, and then merge, replay and compare', async ({ workspace }) => {
  const run = (OUTPUT_DIR, WIREBENCH_DIALECTS_FROM, env) =>
    workspace.suite('agentic', { ...RUN, OUTPUT_DIR, WIREBENCH_DIALECTS_FROM, ...env })
  const planIn = (folder) => findRun(workspace.path(folder), 'agentic', 'latest').plan
  workspace.config({ stacks: [{ id: 'renamed', command, args: [PROXY, command, ...args] }] })
  await run('first')
  await run('one', 'first', { WIREBENCH_SHARD: '1/2' })
  await run('two', 'first', { WIREBENCH_SHARD: '2/2' })
  expect(await workspace.wirebench(['merge', 'one', 'two', '--output', 'merged'])).toMatchObject({ exitCode: 0 })
  expect(await run('merged', undefined, { WIREBENCH_REPLAY: 'latest' })).toMatchObject({ exitCode: 0 })
  const merged = workspace.json('merged/agentic.json')
  expect(merged.stacks).toMatchObject([
    { dialect: planIn('first').details.stacks[0].dialect, dialect_origin: 'learned' },
  ])
  expect(runsOf(merged)).toMatchObject([{ outcome: 'correct' }, { outcome: 'correct' }])
  const compared = await workspace.wirebench(['compare', 'first', 'merged'])
  expect(compared).toMatchObject({ exitCode: 0, all: expect.not.stringContaining('Not compared') })

  // No learning would give this, so it shows that the stored one was used.
  const marked = planIn('first')
  marked.details.stacks[0].learned_dialect.cramped = '1×1'
  workspace.write('marked/runs/1/plan.json', JSON.stringify(marked))
  await run('odd', 'marked', { WIREBENCH_SHARD: '1/2' })
  expect(planIn('odd').details.stacks[0].learned_dialect.cramped).toBe('1×1')
  expect(() => planMerge('agentic', workspace.path('odd'), workspace.path('two'))).toThrow('--dialects-from')

  await expect(run('lost', 'nowhere')).rejects.toThrow('nowhere, which holds no learned dialect for "renamed"')
  workspace.config({ stacks: [paperStack('renamed')] })
  await expect(run('gone', 'first', { WIREBENCH_DIALECTS: 'learned' })).rejects.toThrow(
    'web_visit, which "renamed" does not list',
  )
})
