import { chmodSync } from 'node:fs'
import { expect, onTestFinished } from 'vitest'
import { scoreStore } from '../../bench/scoring/store.ts'
import { measureStore } from '../../bench/store/measure.ts'
import { planStore } from '../../bench/store/plan.ts'
import { QUICK_CHROMIUM } from '../support/quick-chromium.ts'
import { ROOT, test } from '../support/workspace.ts'
import { startQdrantStandIn } from './qdrant-stand-in.ts'

const KEY = 'a-key-of-the-stand-in-42'

async function against(workspace, options, signal = new AbortController().signal) {
  const standIn = await startQdrantStandIn({ key: KEY, ...options })
  onTestFinished(standIn.close)
  const settings = await workspace.settings({
    QDRANT_URL: standIn.url,
    QDRANT_API_KEY: KEY,
    WIREBENCH_STORE_SIZES: '8x5',
  })
  const [cell] = (await planStore(settings)).cells
  return { ...scoreStore(cell, await measureStore(cell, settings, signal)), left: [...standIn.collections.keys()] }
}

function program(workspace, line) {
  workspace.write('qdrant', `#!/bin/sh\n${line}\n`)
  chmodSync(workspace.path('qdrant'), 0o755)
  return { QDRANT_BIN: './qdrant' }
}

test('bench starts the program, loads it in batches, and publishes times and memory', async ({ workspace }) => {
  const run = await workspace.suite(
    'bench',
    {
      ...program(workspace, `exec node ${ROOT}/tests/bench/qdrant-stand-in.ts`),
      WIREBENCH_STORE_SIZES: '101x5',
      WIREBENCH_BROWSERS: QUICK_CHROMIUM,
      AGENTIC_STACKS: 'playwright',
      // The store's block alone.
      WIREBENCH_SHARD: '6/6',
    },
    { report: true },
  )
  const [size] = workspace.json('output/benchmark.json').memory_store
  expect(size).toMatchObject({ errors: [], right: 400, leaks: 0, search: { n: 200 }, lookup: { n: 200 } })
  expect(size.usage.peak_memory_bytes).toBeGreaterThan(1e6)
  expect(run.all).toMatch(/101 × 5 .* 0 of 400/)
  expect(workspace.read('output/index.html')).toContain('101 × 5')
  expect(workspace.leftovers()).toEqual([])
})

test("another tenant's fact is a wrong answer, and gives no time", async ({ workspace }) => {
  const size = await against(workspace, { ignores: 'tenant' })
  expect(size).toMatchObject({ lookup: null, usage: null, left: ['theirs'] })
  expect(size.errors).toEqual([expect.stringMatching(/^(39\d|400) of 400 answers held another tenant's fact$/)])
})

test('the collection is removed after a failure or an interrupt, and named if it cannot be', async ({ workspace }) => {
  const refusing = (...names) => ({
    onRequest(name) {
      if (names.includes(name)) throw new Error('No space left')
    },
  })
  expect(await against(workspace, refusing('upsert'))).toMatchObject({
    errors: ['Bad Request: No space left'],
    left: ['theirs'],
  })
  const interrupt = new AbortController()
  const interrupted = await against(
    workspace,
    { onRequest: (name) => name === 'query' && interrupt.abort() },
    interrupt.signal,
  )
  expect(interrupted).toMatchObject({ answers: 0, left: ['theirs'] })
  const { errors, left } = await against(workspace, refusing('upsert', 'delete'))
  expect(errors[1]).toContain(`${left[1]} could not be removed`)
})

test('with no store named there is no cell, and one that does not start is named', async ({ workspace }) => {
  expect(await planStore(await workspace.settings())).toBeUndefined()
  await expect(planStore(await workspace.settings(program(workspace, 'echo no disk')))).rejects.toThrow(
    'QDRANT_BIN is "./qdrant", which gave no Qdrant (it ended: no disk)',
  )
})
