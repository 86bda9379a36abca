// data/format-1 is a real output folder of evidence format 1. It is never regenerated: every release must open it as it is.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { SUITES } from '../../specs/suites.ts'
import { test } from '../support/workspace.ts'

const STORED = join(import.meta.dirname, 'data', 'format-1')

test.for(SUITES)(
  'a stored $id run replays to every field that it published',
  async ({ id: suite, file }, { workspace }) => {
    cpSync(STORED, workspace.path('output'), { recursive: true })
    const published = workspace.json(`output/${file}`)
    workspace.remove(`output/${file}`)
    const { exitCode, all } = await workspace.wirebench([suite, '--replay=latest'])
    expect(exitCode, all).toBe(0)
    expect(workspace.json(`output/${file}`).harness.scoring_version).toBe(2)
    expect(workspace.json(`output/${file}`)).toMatchObject({ ...published, generated_at: expect.any(String) })
  },
)

test('a stored folder verifies, and an altered number or a dropped result in it does not', async ({ workspace }) => {
  cpSync(STORED, workspace.path('output'), { recursive: true })
  const stored = await workspace.wirebench(['verify'])
  expect(stored.exitCode, stored.all).toBe(0)
  expect(stored.all).toContain('– index.html is not checked')
  expect(stored.all).toMatch(/would correct these values:[^]*gates\[bench · enough_evidence\] is nothing, and would be/)

  for (const { file } of SUITES.filter(({ id: suite }) => suite !== 'agentic')) workspace.remove(`output/${file}`)
  const document = workspace.json('output/agentic.json')
  document.results[0].run_details[0].text_tokens = 7
  document.results.pop()
  delete document.cost_note
  workspace.write('output/agentic.json', JSON.stringify(document))
  const altered = await workspace.wirebench(['verify'])
  expect(altered.exitCode, altered.all).toBe(1)
  expect(altered.all).toMatch(/text_tokens is 7[^]*results\[[^\]]+\] is nothing/)
  expect(altered.all).not.toContain('cost_note')
})
