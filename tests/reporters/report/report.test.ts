// The gates, the files and the agentic section. They share a file so that they can share one real run.
import { describe, expect } from 'vitest'
import { SUITES } from '../../../specs/suites.ts'
import { reportFiles } from '../../../reporters/report/files.ts'
import {
  environmentSchema,
  readinessSchema,
  reportDataSchema,
  versionsSchema,
} from '../../../reporters/report/schema.ts'
import { section as agenticSection } from '../../../reporters/agentic/section.ts'
import { test } from '../../support/workspace.ts'
import { configurePaper, everySuite, measuredOnce, outputOf, published } from './outputs.ts'
import { blockOf, said, scoresOf } from './section-parts.ts'

const agentic = measuredOnce()

async function failedIn(workspace, files) {
  const built = await reportFiles(SUITES, outputOf(workspace, files))
  const { status, gates, left_out } = JSON.parse(built['publish-readiness.json'])
  const failed = gates.filter(({ passed }) => !passed).map(({ id }) => id)
  expect(left_out).toEqual([])
  for (const name of ['environment.json', 'versions.json']) expect(JSON.parse(built[name]).status).toBe(status)
  expect(status).toBe(failed.length > 0 ? 'investigation' : 'publishable')
  for (const name of ['summary.md', 'index.html']) {
    expect(built[name].includes('This is an investigation'), name).toBe(failed.length > 0)
  }
  return failed
}

/** With each task twice, which makes enough of them. */
function publishable() {
  const document = agentic()
  document.tasks.push(...document.tasks.map((task) => ({ ...task, id: `${task.id}-2`, family: `${task.id}-2` })))
  document.results.push(...document.results.map((row) => ({ ...row, task: `${row.task}-2` })))
  return document
}

function withModel(document, runs) {
  for (const row of [...document.summary, ...document.results]) Object.assign(row, { scripted: false, model: 'm' })
  for (const row of document.results) row.graded_runs = 5
  document.results.at(-1).graded_runs = runs
}

const CELL = { agent: 'scripted', model: null, stack: 'paper', task: 'book-upc-table', run: 1 }

describe('each gate fails alone', () => {
  test.for([
    ['complete', ({ harness }) => (harness.complete = false)],
    ['whole_task_sets', ({ harness }) => (harness.whole_task_sets = false)],
    ['enough_runs', (document) => withModel(document, 4)],
    ['prompts_identical', ({ harness }) => (harness.prompt_identity_verified = false)],
    ['no_harness_error', ({ harness }) => harness.harness_errors.push({ ...CELL, detail: 'The endpoint failed' })],
    ['no_configured_arm_skipped', ({ stacks }) => stacks.push({ ...stacks[0], id: 'mine', skipped: true })],
    ['versions_recorded', ({ harness }) => (harness.versions.paper = null)],
    ['enough_evidence', ({ results }) => results.pop()],
    ['witnesses_agree', ({ results }) => (results[0].run_details[0].unread_messages = 1)],
    ['all_learned', ({ harness, results }) => (harness.not_learned = [{ ...results[0], run: 1, detail: 'No press' }])],
    ['not_a_sample', (document) => (document.sample = true)],
  ])('agentic: %s', async ([id, spoil], { workspace }) => {
    const document = publishable()
    spoil(document)
    expect(await failedIn(workspace, { 'agentic.json': document })).toEqual([id])
  })

  const skip = (arm) => Object.assign(arm, { skipped: true, configured: true })
  test.for([
    ['fidelity.json', 'no_configured_arm_skipped', ({ stacks }) => skip(stacks[0])],
    ['fidelity.json', 'no_harness_error', ({ stacks }) => stacks.at(-1).probes.map((probe) => (probe.error = 'Gone'))],
    ['report.json', 'no_configured_arm_skipped', ({ arms }) => skip(arms[0])],
    ['report.json', 'no_harness_error', ({ arms }) => (arms.find(({ local }) => local).local.error = 'No findings')],
    ['benchmark.json', 'no_configured_arm_skipped', ({ arms }) => skip(arms[0])],
    [
      'benchmark.json',
      'complete',
      ({ concurrency }) => Object.assign(concurrency.harness, { run_id: 'a later run', complete: false }),
    ],
  ])('%s: %s', async ([file, id, spoil], { workspace }) => {
    const document = published(file)
    spoil(document)
    expect(await failedIn(workspace, { [file]: document })).toEqual([id])
  })
})

test('an incomplete run does not vouch for the cells that have no record', async ({ workspace }) => {
  const document = publishable()
  document.harness.complete = false
  const built = await reportFiles(SUITES, outputOf(workspace, { 'agentic.json': document }))
  expect(built['summary.md']).toContain('The harness failed in no cell that has a record.')
})

test.for([
  [0.11, 6, ['low_noise']],
  [0.1, 6, []],
  [0.11, 5, []],
])('an A/A gap of %f over %i iterations fails %j', async ([gap, iterations, failed], { workspace }) => {
  const document = published('benchmark.json')
  const { arms, noise } = document.lifecycle.context
  for (const arm of [...arms, noise.twin]) arm.completed = iterations
  noise.differences.full_cycle = gap
  expect(await failedIn(workspace, { 'benchmark.json': document })).toEqual(failed)
})

test('wrong answers, five runs with a model and a stack that nobody configured fail no gate', async ({ workspace }) => {
  const document = publishable()
  withModel(document, 5)
  document.stacks.push({ ...document.stacks[0], id: 'owl', skipped: true, configured: false })
  expect(await failedIn(workspace, everySuite(document))).toEqual([])
})

test('the files fit their schemas, and only generated_at differs between two builds', async ({ workspace }) => {
  const output = outputOf(workspace, everySuite(agentic()))
  const [first, second] = [await reportFiles(SUITES, output), await reportFiles(SUITES, output)]
  const timeless = (files) => Object.values(files).map((text) => text.replace(/"generated_at": ?"[^"]+"/, ''))
  expect(timeless(second)).toEqual(timeless(first))

  const schemas = {
    'environment.json': environmentSchema,
    'versions.json': versionsSchema,
    'publish-readiness.json': readinessSchema,
    'report-data.json': reportDataSchema,
  }
  for (const [name, schema] of Object.entries(schemas)) {
    expect(schema.parse(JSON.parse(first[name])), name).toEqual(JSON.parse(first[name]))
  }
  const { harness } = agentic()
  expect(JSON.parse(first['versions.json']).runs[0]).toMatchObject({
    wirebench: harness.wirebench,
    versions: { paper: '1.0.0' },
  })
  expect(JSON.parse(first['environment.json']).runs[0].machine).toEqual(harness.machine)
})

test.for([
  ['{"harness":', 'it is not valid JSON'],
  ['{"owl_version":"1.0"}', 'it has no schema_version'],
  ['{"schema_version":2}', 'from a newer wirebench'],
  ['{"schema_version":1}', 'generated_at does not fit its schema'],
])('a suite file that reads %s is left out, and says so', async ([content, reason], { workspace }) => {
  const files = await reportFiles(SUITES, outputOf(workspace, { 'agentic.json': agentic(), 'fidelity.json': content }))
  expect(JSON.parse(files['report-data.json']).sections.map(({ suite }) => suite)).toEqual(['agentic'])
  expect(files['index.html']).toMatch(new RegExp(`fidelity.json is left out: [^<]*${reason}`))
})

test('a run of picked tasks is an investigation in the terminal, and report draws its page again', async ({
  workspace,
}) => {
  configurePaper(workspace)
  const env = { AGENTIC_STACKS: 'paper', AGENTIC_TASKS: 'catalogue-last-page' }
  const run = await workspace.suite('agentic', env, { report: true })
  expect(run.exitCode, run.all).toBe(0)
  expect(run.all).toMatch(/The agentic run is an investigation.*\n +whole_task_sets: Single tasks were picked by id/)

  const page = workspace.read('output/index.html')
  workspace.write('output/index.html', 'stale')
  const rebuilt = await workspace.command(['report'])
  expect(rebuilt).toMatchObject({ exitCode: 0, all: expect.stringContaining('is an investigation') })
  expect(workspace.read('output/index.html')).toBe(page)
})

test('report refuses a folder with no results, and writes nothing there', async ({ workspace }) => {
  const { exitCode, all } = await workspace.command(['report', 'nowhere'])
  expect([exitCode, all]).toEqual([2, expect.stringMatching(/nowhere holds no results\. Run a suite first/)])
  expect(workspace.exists('nowhere')).toBe(false)
})

describe('the agentic section', () => {
  test('a lead in the counts is not called a lead unless the paired comparison found one', () => {
    const document = agentic()
    expect(said(agenticSection(document))).toContain('No stack is distinguishably ahead.')
    document.comparisons[0].correct_rate.verdict = 'lower'
    expect(said(agenticSection(document))).toContain('paper did better than broken')
  })

  test.for([
    ['lower', 0.8, { low: 0.5, high: 0.9 }, 'broken took 20% fewer task tokens than paper (10% to 50%, over 1 task)'],
    ['higher', 2, { low: 1.25, high: 4 }, 'paper took 50% fewer task tokens than broken (20% to 75%, over 1 task)'],
    ['not_distinguishable', 2, null, 'no stack took distinguishably fewer'],
  ])('tokens that are %s are worded from the cheaper side', ([verdict, estimate, interval, sentence]) => {
    const document = agentic()
    Object.assign(document.comparisons[0].task_tokens, { verdict, estimate, interval })
    expect(said(agenticSection(document))).toContain(sentence)
  })

  test('the parts of a bar add up, and only a cut result counts as cut', () => {
    const document = agentic()
    const own = document.results.filter(({ stack }) => stack === 'paper').flatMap(({ run_details }) => run_details)
    const schemas = document.stacks.find(({ id }) => id === 'paper').tools_list_tokens
    expect(blockOf(agenticSection(document), 'bars').bars[0].values.at(-1)).toBeNull()

    for (const run of own) Object.assign(run, { result_tokens: 1000, delivered_text_tokens: 400, truncated_results: 0 })
    Object.assign(own[0], { truncated_results: 1, result_tokens: 1060, result_image_tokens: 60 })
    const section = agenticSection(document)
    expect(blockOf(section, 'bars').bars[0].values).toEqual([schemas, 800, 20, 200])
    expect(said(section)).toContain('cut a result before the model saw it in 1 of 3 runs on paper')
  })

  test('a stack with no correct run has no figure, and takes none from the others', () => {
    const document = agentic()
    const tokensOf = (stack) => scoresOf(agenticSection(document), stack, 'task_tokens')[0].value
    const [paper, broken] = document.summary
    broken.task_tokens_median_correct_runs = null
    expect([tokensOf('paper'), tokensOf('broken')]).toEqual([paper.task_tokens_median_correct_runs, null])
    const { points, note } = blockOf(agenticSection(document), 'scatter')
    expect(points.map(({ stack }) => stack)).toEqual(['paper'])
    expect(note).toMatch(/Not drawn.*: broken/)
  })
})
