import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { cellDir } from '../../../setup/evidence/cell-folder.ts'
import { findRun, ownBlocks } from '../../../setup/evidence/run-folder.ts'
import { planMerge, suitesToMerge, writeMerge } from '../../../specs/run/merge.ts'
import { SUITES } from '../../../specs/suites.ts'
import { QUICK_CHROMIUM } from '../../support/quick-chromium.ts'
import { ROOT, test } from '../../support/workspace.ts'

const STORED = join(ROOT, 'tests/compatibility/data/format-1')
const SHARDS = { one: '1/2', two: '2/2' }

async function replayed(workspace, { id, file }, OUTPUT_DIR) {
  const { invalid } = await workspace.suite(id, { WIREBENCH_REPLAY: 'latest', OUTPUT_DIR })
  expect(invalid).toEqual([])
  return workspace.json(`${OUTPUT_DIR}/${file}`)
}

function merged(workspace, id) {
  const folders = Object.keys(SHARDS).map((name) => workspace.path(name))
  const [suite, ...others] = suitesToMerge(SUITES, folders)
  expect([suite.id, others]).toEqual([id, []])
  writeMerge(planMerge(id, ...folders), workspace.path('merged'))
  return replayed(workspace, suite, 'merged')
}

/** Without what tells one run from another of the same plan. */
function withoutOrigin(document, alsoOmitted = []) {
  const omitted = ['generated_at', 'merged_from', 'plan_sha256', ...alsoOmitted]
  const text = JSON.stringify(document, (key, value) => (omitted.includes(key) ? undefined : value))
  return JSON.parse(text.replaceAll(document.harness.run_id, 'RUN'))
}

test.for(['fidelity', 'bench', 'detection', 'engines'])(
  'the evidence of a %s run, dealt out to two shards, merges to the very same document',
  async (id, { workspace }) => {
    for (const folder of ['whole', ...Object.keys(SHARDS)]) {
      const { plan } = findRun(STORED, id, 'latest')
      const [run, shard] = [`runs/${plan.run_id}`, SHARDS[folder] ?? null]
      cpSync(join(STORED, run), workspace.path(`${folder}/${run}`), { recursive: true })
      workspace.write(`${folder}/${run}/plan.json`, JSON.stringify({ ...plan, shard }))
      const own = ownBlocks(plan.blocks, shard).flat()
      for (const cell of plan.blocks.flat().filter((other) => !own.includes(other)))
        rmSync(cellDir(workspace.path(`${folder}/${run}`), cell), { recursive: true })
    }
    const whole = await replayed(
      workspace,
      SUITES.find((suite) => suite.id === id),
      'whole',
    )
    expect(withoutOrigin(await merged(workspace, id))).toEqual(withoutOrigin(whole))
  },
)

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
