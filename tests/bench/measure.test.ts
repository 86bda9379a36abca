// Arms that fail, or only claim to work, must give no time.
import { expect } from 'vitest'
import { measureComparison } from '../../bench/comparison.ts'
import { packageBytes } from '../../bench/install-size.ts'
import { measureCell } from '../../bench/measure.ts'
import { scoreComparison } from '../../bench/scoring/comparison.ts'
import { scoreLevel } from '../../bench/scoring/level.ts'
import { withRig } from '../../bench/rig.ts'
import { Visit } from '../../bench/visit.ts'
import { benchmarkSchema } from '../../reporters/bench/schema.ts'
import { describeBenchmark } from '../../reporters/bench/table.ts'
import { blank } from '../reporters/agentic/made-up.ts'
import { editing, paperStack } from '../support/stacks.ts'
import { test } from '../support/workspace.ts'

const plan = { iterations: 2, headful: false }
const signal = new AbortController().signal

async function samplesOf(workspace, cell, env) {
  return (await measureCell(cell, plan, await workspace.settings(env), signal))['samples.json']
}

test('a stack that crashes is counted each time, in the phase that it reached', async ({ workspace }) => {
  workspace.config({
    stacks: [paperStack('crashing', { FAULT: 'exit', ONLY_ON: 'fares' }), paperStack('broken', { FAULT: 'exit' })],
  })
  const cell = { part: 'comparison', unit: 'stack', arms: ['crashing', 'broken'], twin: null }
  const samples = await samplesOf(workspace, cell)

  expect(samples.map(({ arm, failure }) => `${arm} ${failure.phase}`)).toEqual([
    'crashing navigate',
    'broken first_page',
    'broken first_page',
    'crashing navigate',
  ])
  expect(scoreComparison(cell, samples).arms[0]).toMatchObject({
    errors: 2,
    phases: { handshake: null },
    not_measured: { handshake: 'no iteration completed' },
  })
})

test('a stack with no dialect is timed to its tool list, and the terminal says why not further', async ({
  workspace,
}) => {
  workspace.config({ stacks: [editing('unknown', paperStack(), 'browser_', 'other_')] })
  const cell = { part: 'comparison', unit: 'stack', arms: ['unknown'], twin: null }
  const stacks = scoreComparison(cell, await samplesOf(workspace, cell))

  expect(stacks.arms[0]).toMatchObject({ errors: 0, phases: { tool_list: { n: 2 }, cold_start: null } })
  expect(describeBenchmark({ ...blank(benchmarkSchema), stacks })).toMatch(
    /Not measured on unknown: first_page, cold_start, .*late_content \(no dialect matches its tools/,
  )
})

test('a step that hangs fails its iteration, and the next one still runs', async ({ workspace }) => {
  const settings = await workspace.settings({ WIREBENCH_STEP_TIMEOUT: '0.05' })
  const hanging = async () => ({ iterate: (watch) => watch.time('navigation', () => new Promise(() => {})) })
  const samples = await withRig(plan, settings, signal, (rig) => measureComparison({ arms: ['a'] }, hanging, rig))
  const failure = { phase: 'navigation', error: 'no answer within 0.05 s (WIREBENCH_STEP_TIMEOUT)' }
  expect(samples).toMatchObject([1, 2].map((iteration) => ({ iteration, failure, ms: {} })))
})

test.for([
  ['an HTTP error', { goto: async () => ({ status: 503 }) }, 'navigation', /HTTP 503/],
  ['a blank page', { text: async () => '' }, 'navigation', /expected the page to show/],
  ['an empty screenshot', { screenshot: async () => new Uint8Array() }, 'screenshot', /not a PNG/],
])('%s is not a fast visit', async ([, fault, phase, error], { workspace }) => {
  const { failure } = await withRig(plan, await workspace.settings(), signal, (rig) => {
    const page = {
      goto: async () => ({ status: 200 }),
      text: async () => rig.target.text,
      screenshot: async () => Buffer.from('89504e470d0a1a0a', 'hex'),
    }
    Object.assign(page, fault)
    return rig.stopwatch().run((watch) => new Visit(rig).run(page, watch))
  })
  expect(failure).toEqual({ phase, error: expect.stringMatching(error) })
})

test('a stack that cannot fill in a form completes no task under load', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack()] })
  const cell = { part: 'level', unit: 'stack', arm: 'paper', sessions: 2, remote: false, unable: null }
  const samples = await samplesOf(workspace, cell, { WIREBENCH_SESSION_TASKS: '3' })
  expect(scoreLevel(cell, samples, null)).toMatchObject({ succeeded: 0, failed: 6, latency_ms: null })
})

test("a package's size takes in each dependency once, and nothing else", ({ workspace }) => {
  const manifests = { top: { dependencies: { a: '1', b: '1' } }, a: { dependencies: { b: '1' } }, b: {}, other: {} }
  for (const [name, manifest] of Object.entries(manifests))
    workspace.write(`node_modules/${name}/package.json`, JSON.stringify(manifest).padEnd(100))
  workspace.write('node_modules/b/lib/index.js', 'x'.repeat(1000))
  expect(packageBytes(workspace.path('node_modules/top'))).toBe(1300)
})
