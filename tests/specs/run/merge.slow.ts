import { expect } from 'vitest'
import { QUICK_CHROMIUM } from '../../support/quick-chromium.ts'
import { test } from '../../support/workspace.ts'
import { merged, SHARDS, withoutOrigin } from './shards.ts'

test('engines, measured as two shards, merges to the document of a whole run but for its times and memory', async ({
  workspace,
}) => {
  const env = { WIREBENCH_BROWSERS: QUICK_CHROMIUM, WIREBENCH_GROUPS: 'episodes', WIREBENCH_STEP_IDLE: '0' }
  for (const [OUTPUT_DIR, WIREBENCH_SHARD] of [...Object.entries(SHARDS), ['whole']]) {
    const { exitCode, all } = await workspace.suite('engines', { ...env, OUTPUT_DIR, WIREBENCH_SHARD })
    expect(exitCode, all).toBe(0)
  }
  for (const folder of Object.keys(SHARDS))
    expect(workspace.json(`${folder}/engines.json`).harness).toMatchObject({ complete: false, recorded_cells: 1 })

  const measured = ['started_at', 'evidence_sha256', 'latency_ms', 'usage', 'timeline']
  const whole = workspace.json('whole/engines.json')
  expect(whole.results.map(({ passed }) => passed)).toEqual([true, true])
  expect(withoutOrigin(await merged(workspace, 'engines'), measured)).toEqual(withoutOrigin(whole, measured))
})
