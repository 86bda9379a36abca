import { join } from 'node:path'
import { expect } from 'vitest'
import { probeStacks } from '../../../../setup/config/planned-stacks.ts'
import { findRun } from '../../../../setup/evidence/run-folder.ts'
import { paperStack, runsOf } from '../../../support/stacks.ts'
import { test } from '../../../support/workspace.ts'

test('a renamed server is scored by a learned dialect, which a resumed run takes from its plan', async ({
  workspace,
}) => {
  const { command, args } = paperStack()
  const proxy = join(import.meta.dirname, '../../../support/renaming-proxy.mjs')
  workspace.config({ stacks: [{ id: 'renamed', command, args: [proxy, command, ...args] }] })
  const env = { AGENTIC_STACKS: 'renamed', AGENTIC_TASKS: 'travel-stock-drilldown' }

  const first = await workspace.suite('agentic', env)
  expect(first.exitCode, first.all).toBe(0)
  const document = workspace.json('output/agentic.json')
  expect(runsOf(document)).toMatchObject([{ outcome: 'correct' }])
  expect(document.stacks).toMatchObject([{ dialect: expect.stringMatching(/^learned-/) }])

  const [stored] = findRun(workspace.path('output'), 'agentic', 'latest').plan.details.stacks
  const [resumed] = await probeStacks({ ...(await workspace.settings(env)), resume: true }, 'agentic')
  expect(resumed).toMatchObject({
    dialect_origin: 'learned',
    learning: stored.learning,
    dialect_code_sha256: stored.dialect_code_sha256,
  })
})
