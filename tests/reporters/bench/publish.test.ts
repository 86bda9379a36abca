import { expect } from 'vitest'
import { scoreLevel } from '../../../bench/scoring/level.ts'
import { publish } from '../../../reporters/bench/publish.ts'
import { Secrets } from '../../../setup/base/secrets.ts'
import { createRun } from '../../../setup/evidence/run-folder.ts'
import { test } from '../../support/workspace.ts'

const STATS = { min: 1, max: 3, avg: 2, median: 2, p95: 3 }
const OLD_FILE = {
  generated_at: '2026-01-01T00:00:00+00:00',
  target_url: 'https://example.com',
  iterations: 3,
  owl_version: '1.0.0',
  browsers: { owl: { context_creation: STATS, raw_ms: { context_creation: [1, 2, 3] } } },
  concurrency: { levels: [100] },
}

/** Publishes a run of concurrency alone, whose one level was left out. */
async function publishConcurrency(workspace, arms = []) {
  const cell = { part: 'level', id: 'cell', unit: 'process', arm: 'a', sessions: 7, remote: false, unable: null }
  const config = {
    concurrency_only: true,
    iterations: 10,
    levels: [7],
    headful: false,
    target_url: 'local',
    prices: null,
  }
  const draft = { versions: {}, config, blocks: [['cell']], details: { ...config, arms, cells: [cell] } }
  const run = createRun(workspace.dir, draft, { suite: 'bench', scratch: false, shard: null }, new Secrets())
  const record = { load: { before: 0, after: 0 }, errors: [], level: scoreLevel(cell, { skipped: 'too large' }, null) }
  const publication = await publish({
    run,
    cells: [{ id: 'cell', record, error: null }],
    outputDir: workspace.dir,
    scoring: 2,
  })
  workspace.write('benchmark.json', JSON.stringify(publication.files['benchmark.json']))
  return { ...publication, runId: run.plan.run_id }
}

test("the old tool's file keeps its timings through any number of concurrency runs, marked as imported", async ({
  workspace,
}) => {
  workspace.write('benchmark.json', JSON.stringify(OLD_FILE))
  await publishConcurrency(workspace)
  await publishConcurrency(workspace)
  const { generated_at: _, ...rest } = OLD_FILE
  expect(workspace.json('benchmark.json')).toMatchObject({ ...rest, imported: true, concurrency: { levels: [7] } })
})

test('with nothing earlier, the other parts are empty and the header is the latest run', async ({ workspace }) => {
  await publishConcurrency(workspace)
  const { runId } = await publishConcurrency(workspace)
  expect(workspace.json('benchmark.json')).toMatchObject({
    harness: { run_id: runId },
    lifecycle: { process: null, context: null },
    imported: false,
    concurrency: { results: [{ skipped: 'too large', succeeded: null, total_time_ms: null }] },
  })
})

test.for(['{"browsers": {', '[]', '{"schema_version": 1}', '{"browsers": 3}'])(
  'the corrupt file %s is set aside whole, and reported',
  async (content, { workspace }) => {
    workspace.write('benchmark.json', content)
    const { files, text } = await publishConcurrency(workspace)
    const aside = /set aside as (\S+\.json)/.exec(text)[1]
    expect(files[aside]).toEqual(Buffer.from(content))
    expect(files['benchmark.json'].concurrency.levels).toEqual([7])
  },
)

test('a skipped arm makes the run invalid only if the user asked for it', async ({ workspace }) => {
  const arm = (id, configured) => ({
    kind: 'browser',
    id,
    version: null,
    remote: null,
    configured,
    skipped: true,
    reason: 'absent',
  })
  const { invalid } = await publishConcurrency(workspace, [arm('owl', false), arm('firefox', true)])
  expect(invalid).toEqual(['The browser firefox was skipped: absent.'])
})
