import { expect } from 'vitest'
import { SUITES } from '../../../specs/suites.ts'
import { compareDocument } from '../../../reporters/compare/document.ts'
import { readSides } from '../../../reporters/compare/compare.ts'
import { test as base } from '../../support/workspace.ts'
import { published } from '../report/outputs.ts'

const THRESHOLDS = { correctness: 0, tokens: 5, calls: 5, time: null }

/** Compares two copies of a real benchmark.json, each after its own edit. */
const test = base.extend({
  compare: ({ workspace }, use) =>
    use(async (...edits) => {
      const [before, after] = await Promise.all(
        ['base', 'head'].map((name, side) => {
          const document = published('benchmark.json')
          edits[side]?.(document)
          workspace.write(`${name}/benchmark.json`, JSON.stringify(document))
          return readSides(SUITES, workspace.path(name))
        }),
      )
      const result = compareDocument({ base: before, head: after, pairs: [], thresholds: THRESHOLDS })
      const { measures } = result.arms.find(({ kind }) => kind === 'stack')
      return { ...result, measure: (pattern) => measures.find(({ name }) => pattern.test(name)) }
    }),
})

test('a failed iteration leaves its own pair out, and does not shift the later ones', async ({ compare }) => {
  const clicks = (click, failed) => (document) =>
    Object.assign(document.stacks.arms[0], {
      completed: click.length,
      errors: failed.length,
      failures: failed.map((iteration) => ({ iteration, phase: 'click', error: 'gone' })),
      raw_ms: { click },
    })
  const { measure } = await compare(clicks([100, 200, 400, 800], []), clicks([100, 400, 800], [2]))
  expect(measure(/click/)).toMatchObject({ n: 3, estimate: 1, verdict: 'unchanged' })
})

test('a stack that was driven by another dialect is not compared', async ({ compare }) => {
  const drivenBy = (hash) => (document) => {
    const pinned = { version: '1', version_source: null, dialect: `learned-${hash}`, dialect_code_sha256: hash }
    for (const { harness } of [document, document.concurrency])
      harness.run_config.pins = { stacks: { [document.stacks.arms[0].id]: pinned }, scripts: {} }
  }
  expect((await compare(drivenBy('a'), drivenBy('a'))).measure(/click/).n).toBeGreaterThan(0)
  const { measure, notes } = await compare(drivenBy('a'), drivenBy('b'))
  expect(measure(/click/)?.n ?? 0).toBe(0)
  expect(notes).toContainEqual(expect.stringContaining("its dialect or wirebench's driver changed"))
})

test("a stack's click is not called a cold start", async ({ compare }) => {
  expect((await compare()).measure(/click/).name).toBe('Time, stack: click')
})

test('idle memory is the mean, as in every other table, and working memory the peak', async ({ compare }) => {
  const { idle, working } = published('benchmark.json').footprint.find(({ kind }) => kind === 'stack')
  expect(idle.mean_memory_bytes).not.toBe(idle.peak_memory_bytes)
  const { measure } = await compare()
  expect([measure(/idle/).base, measure(/working/).base]).toEqual([idle.mean_memory_bytes, working.peak_memory_bytes])
  expect(measure(/peak/).base).toBeGreaterThanOrEqual(Math.max(idle.peak_memory_bytes, working.peak_memory_bytes))
})

test('a later --concurrency run in a copy of the folder is not taken for the same run', async ({ compare }) => {
  const rerun = (complete) => (document) =>
    Object.assign(document.concurrency.harness, { run_id: 'a later run', complete })
  expect((await compare()).notes).toEqual([expect.stringContaining('the same run')])
  expect(await compare(null, rerun(true))).toMatchObject({ verdict: 'pass', notes: [] })
  expect(await compare(null, rerun(false))).toMatchObject({
    verdict: 'not_valid',
    problems: ['The bench run of HEAD has an incomplete concurrency part.'],
  })
})
