import { expect } from 'vitest'
import { planMerge, suitesToMerge, writeMerge } from '../../../specs/run/merge.ts'
import { SUITES } from '../../../specs/suites.ts'

export const SHARDS = { one: '1/2', two: '2/2' }

export async function replayed(workspace, { id, file }, OUTPUT_DIR) {
  const { invalid } = await workspace.suite(id, { WIREBENCH_REPLAY: 'latest', OUTPUT_DIR })
  expect(invalid).toEqual([])
  return workspace.json(`${OUTPUT_DIR}/${file}`)
}

export function merged(workspace, id) {
  const folders = Object.keys(SHARDS).map((name) => workspace.path(name))
  const [suite, ...others] = suitesToMerge(SUITES, folders)
  expect([suite.id, others]).toEqual([id, []])
  writeMerge(planMerge(id, ...folders), workspace.path('merged'))
  return replayed(workspace, suite, 'merged')
}

/** Without what tells one run from another of the same plan. */
export function withoutOrigin(document, alsoOmitted = []) {
  const omitted = ['generated_at', 'merged_from', 'plan_sha256', ...alsoOmitted]
  const text = JSON.stringify(document, (key, value) => (omitted.includes(key) ? undefined : value))
  return JSON.parse(text.replaceAll(document.harness.run_id, 'RUN'))
}
