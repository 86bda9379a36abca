import { expect } from 'vitest'
import { benchmarkSchema } from '../../reporters/bench/schema.ts'
import { OWL_TOKEN, startOwlStandIn } from '../setup/browsers/owl-stand-in.ts'
import { test } from '../support/workspace.ts'

const SMALL = {
  WIREBENCH_ITERATIONS: '1',
  WIREBENCH_LEVELS: '1',
  WIREBENCH_FOOTPRINT_IDLE: '0.2',
  WIREBENCH_BROWSERS: 'playwright,owl',
  AGENTIC_STACKS: 'playwright',
}
const ids = ({ arms }) => arms.map(({ id }) => id)

test('vitest bench measures, --concurrency replaces one part, and verify derives both again', async ({ workspace }) => {
  const standIn = await startOwlStandIn(await workspace.settings())
  workspace.config({ prices: { vcpuHour: 0.04, gibHour: 0.005 } })
  const run = await workspace.vitest(['bench', '--run'], { ...SMALL, ...standIn.env })
  const leftOpen = standIn.openContexts()
  await standIn.close()

  expect(run.exitCode, run.all).toBe(0)
  expect(run.all).toMatch(/browser_launch · playwright +[\d.]+/)
  expect([leftOpen, workspace.leftovers()]).toEqual([0, []])
  expect(workspace.read('output/benchmark.json')).not.toContain(OWL_TOKEN)
  const first = benchmarkSchema.parse(workspace.json('output/benchmark.json'))
  const { lifecycle, stacks, footprint, concurrency, browsers } = first

  expect([ids(lifecycle.process), ids(lifecycle.context)]).toEqual([['playwright'], ['playwright', 'owl']])
  for (const { phases, arms } of [lifecycle.process, lifecycle.context, stacks])
    for (const arm of arms)
      for (const phase of phases) expect(arm.phases[phase]?.min, `${arm.id} ${phase}`).toBeGreaterThan(0)
  const [{ phases }] = lifecycle.process.arms
  expect(phases.navigation.median).toBeGreaterThan(phases.load.median)
  expect(stacks.arms[0].phases.late_content.median).toBeGreaterThan(400)
  expect(lifecycle.process.noise.twin.completed).toBe(1)

  expect(
    footprint.map(({ id, working, package_bytes }) => [id, working?.peak_memory_bytes > 5e7, package_bytes > 1e6]),
  ).toEqual([
    ['playwright', true, true],
    ['owl', false, false],
    ['playwright', true, true],
  ])
  expect(footprint[1]).toMatchObject({ idle: null, timeline: null, reason: 'its browser runs elsewhere' })
  expect(concurrency.results.map(({ kind, id, succeeded, usage }) => [kind, id, succeeded, usage !== null])).toEqual([
    ['process', 'playwright', 1, true],
    ['context', 'playwright', 1, true],
    ['context', 'owl', 1, false],
    ['stack', 'playwright', 1, true],
  ])

  const stats = Object.fromEntries(['min', 'max', 'avg', 'median', 'p95'].map((key) => [key, expect.any(Number)]))
  expect(first.owl_version).toBe('0.0.0-stand-in')
  expect(browsers).toMatchObject({
    playwright: {
      completed: 1,
      errors: 0,
      browser_launch: stats,
      browser_close: stats,
      raw_ms: { full_cycle: [expect.any(Number)] },
    },
    owl: { context_creation: stats, navigation: stats, screenshot: stats, context_close: stats, full_cycle: stats },
  })
  expect(concurrency.browsers).toMatchObject({
    playwright: [{ sessions: 1, succeeded: 1, failed: 0, avg_launch_ms: expect.any(Number) }],
    owl: [{ sessions: 1, avg_create_ms: expect.any(Number), avg_navigate_ms: expect.any(Number) }],
  })

  const headful = await workspace.command(['--concurrency', '--headful'], { DISPLAY: ':none' })
  expect([headful.exitCode, headful.all]).toEqual([2, expect.stringContaining('never mixed')])

  const flags = ['--concurrency', '--browsers', 'playwright', '--levels', '1000000']
  const again = await workspace.command(flags, SMALL)
  expect(again.exitCode, again.all).toBe(0)
  const second = benchmarkSchema.parse(workspace.json('output/benchmark.json'))
  expect({ ...second, concurrency, generated_at: first.generated_at }).toEqual(first)
  expect(second.concurrency.harness.run_id).not.toBe(first.harness.run_id)
  expect(second.concurrency.results.map(({ skipped }) => skipped)).toEqual(
    Array(2).fill(expect.stringContaining('of memory')),
  )

  expect(await workspace.verify()).toMatchObject({ verified: true })
})
