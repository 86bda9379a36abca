import { expect, test } from 'vitest'
import { engineResultSchema, enginesSchema } from '../../../reporters/engines/schema.ts'
import { percent, sampled } from '../../../reporters/report/figures.ts'
import { section as agenticSection } from '../../../reporters/agentic/section.ts'
import { section as benchSection } from '../../../reporters/bench/section.ts'
import { section as detectionSection } from '../../../reporters/detection/section.ts'
import { section as enginesSection } from '../../../reporters/engines/section.ts'
import { section as fidelitySection } from '../../../reporters/fidelity/section.ts'
import { blank, publishCells } from '../agentic/made-up.ts'
import { published } from './outputs.ts'
import { blockOf, said, scoresOf } from './section-parts.ts'

test('a stack with no graded run has no bar, which would be the shortest', () => {
  const { document } = publishCells([{ stack: 'a' }, { stack: 'b', outcome: 'harness_error', outcome_detail: '' }])
  expect(blockOf(agenticSection(document), 'bars').bars.map(({ stack }) => stack)).toEqual(['a'])
})

test("the timing scores are the stack's, and not those of the library of the same name", () => {
  const document = published('benchmark.json')
  const section = benchSection(document)
  const { timeline } = document.footprint.find(({ kind, id }) => kind === 'stack' && id === 'playwright')
  const { phases } = document.stacks.arms.find(({ id }) => id === 'playwright')
  const peak = Math.max(...timeline.samples.map(({ memory_bytes }) => memory_bytes))
  expect(scoresOf(section, 'playwright', 'memory')).toMatchObject([{ value: peak }])
  expect(scoresOf(section, 'playwright', 'cold_start')).toMatchObject([{ value: phases.cold_start.median }])

  timeline.basis = 'rss'
  expect(scoresOf(benchSection(document), 'playwright', 'memory')[0].note).toContain('RSS')
})

test('failed iterations show beside a cold start, and are a finding even if none completed', () => {
  const document = published('benchmark.json')
  const [first] = document.stacks.arms
  first.errors = 9
  expect(scoresOf(benchSection(document), first.id, 'cold_start')[0].note).toBe('n = 1, 9 of 10 iterations failed')

  for (const arm of document.stacks.arms) Object.assign(arm, { completed: 0, errors: 10, phases: {} })
  expect(said(benchSection(document))).toContain(
    "A stack's cold start, with its browser, could not be timed. Iterations failed: 10 of 10 on playwright and 10 of 10 on chrome-devtools.",
  )
})

test('fidelity scores leave out the raced page, text that a person sees, and what was not measured', () => {
  const document = published('fidelity.json')
  const stack = document.stacks.at(-1)
  const [observation] = stack.observations
  const read = (page, prose) => ({
    ...observation,
    page,
    mode: 'snapshot',
    recovered: { ...observation.recovered, prose },
  })
  const hidden = (visible, exposed, marked) => ({ ...stack.hidden_text[0], visible, exposed, marked })
  const action = (verdict) => ({ ...stack.actions[0], verdict, false_claim: verdict && verdict === 'false_claim' })
  stack.observations = [read('article', 1), read('long', 0.999), read('spa', 0)]
  stack.hidden_text = [
    hidden(true, true, false),
    hidden(false, true, false),
    hidden(false, true, true),
    hidden(false, false, false),
  ]
  stack.actions = [action('done'), action('false_claim'), action('refused'), action(null)]
  const section = fidelitySection(document)
  expect(scoresOf(section, stack.id, 'fidelity').map(({ text }) => text)).toEqual(['1 of 2', '1 of 3'])
  expect(scoresOf(section, stack.id, 'hidden_text')).toMatchObject([{ text: '1 of 3' }])
})

test('a screenshot outside the screenshots folder is neither embedded nor uploaded', () => {
  const document = published('report.json')
  const [first, ...others] = document.arms.filter(({ local }) => local?.screenshot)
  first.local.screenshot = 'screenshots/../../private.webp'
  const section = detectionSection(document, `${import.meta.dirname}/data`)
  expect(section.attachments).toEqual(others.map(({ local }) => local.screenshot))
  expect(blockOf(section, 'gallery').pictures.map(({ path }) => path)).toEqual(section.attachments)
})

test("an episode's chart keeps its peak, and a list of failures that is cut says so", () => {
  const samples = Array.from({ length: 2000 }, (_, t_ms) => ({
    t_ms,
    processes: 1,
    cpu_ms: 0,
    memory_bytes: t_ms === 1001 ? 9000 : 1000,
  }))
  const timeline = { basis: 'pss', samples, marks: [], sampler_cpu_ms: 0 }
  const result = (fields) => ({ ...blank(engineResultSchema), browser: 'a', ...fields })
  const results = [
    result({ group: 'episodes', passed: true, timeline }),
    ...Array(205).fill(result({ passed: false, failures: ['no'] })),
  ]
  const section = enginesSection({ ...blank(enginesSchema), results })
  const [{ points }] = blockOf(section, 'lines').series
  expect(points).toContainEqual([1001, 9000])
  expect(points).toHaveLength(301)
  expect(blockOf(section, 'list').items.slice(200)).toEqual(['…and 5 more in engines.json.'])
})

test('thinned samples keep their count, their ends and the true median', () => {
  const [row] = sampled(
    'arm',
    Array.from({ length: 1001 }, (_, index) => 1000 - index),
  )
  expect(row).toMatchObject({ n: 1001, median: 500, samples: { length: 100, 0: 0, 99: 1000 } })
})

test('a rate is not rounded to all or none', () => {
  expect([0, 0.001, 0.5, 0.999, 1, null].map(percent)).toEqual(['0%', '<1%', '50%', '>99%', '100%', '–'])
})
