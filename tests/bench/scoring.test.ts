import { expect, test } from 'vitest'
import { orderOf } from '../../bench/comparison.ts'
import { scoreComparison } from '../../bench/scoring/comparison.ts'
import { scoreLevel } from '../../bench/scoring/level.ts'
import quote from '../../fixtures/tasks/core/quote-form-submit.ts'

const attempt = (ms, failure = null) => ({ ms, failure, unable: {} })
const cycles = (arm, values) =>
  values.map((full_cycle, index) => ({ arm, iteration: index + 1, ...attempt({ full_cycle }) }))
const compare = (samples, twin = null) => scoreComparison({ unit: 'process', arms: ['a'], twin }, samples)

test('samples stay in order, and a failed iteration is counted and gives none', () => {
  const failed = {
    arm: 'a',
    iteration: 7,
    ...attempt({ browser_launch: 1 }, { phase: 'navigation', error: 'crashed' }),
  }
  const [arm] = compare([...cycles('a', [30, 10, 20, 60, 50, 130]), failed]).arms

  expect(arm).toMatchObject({
    completed: 6,
    errors: 1,
    failures: [{ iteration: 7, phase: 'navigation', error: 'crashed' }],
  })
  expect(arm.raw_ms).toMatchObject({ full_cycle: [30, 10, 20, 60, 50, 130], browser_launch: [] })
  expect(arm.phases).toMatchObject({
    browser_launch: null,
    full_cycle: { n: 6, min: 10, max: 130, avg: 50, median: 40, p95: 112.5, median_interval: { low: 10, high: 130 } },
  })
})

test.for([
  [[104], true],
  [[106], false],
  [[], null],
])('an A/A twin of %j against 100 is within the target: %s', ([twin, within]) => {
  expect(compare([...cycles('a', [100]), ...cycles('a (A/A)', twin)], 'a').noise.within_target).toBe(within)
})

test('every arm takes every place equally often, and follows each of the others', () => {
  const orders = Array.from({ length: 6 }, (_, index) => orderOf(['a', 'b', 'c'], index + 1).join(''))
  expect(orders.toSorted()).toEqual(['abc', 'acb', 'bac', 'bca', 'cab', 'cba'])
  expect([1, 2, 3, 4].map((iteration) => orderOf(['a', 'b'], iteration).join(''))).toEqual(['ab', 'ba', 'ab', 'ba'])
})

const HOUR_MS = 3_600_000
const cell = { unit: 'stack', arm: 'a', sessions: 2, remote: false }
const prices = { vcpuHour: 0.04, gibHour: 0.005 }
const session = (...tasks) => ({ start: attempt({ start: 5 }), tasks, planned_tasks: 2 })

/** An hour of half a core and of 2 GiB. */
function level(sessions, basis = 'pss') {
  const samples = [0, HOUR_MS].map((t_ms) => ({ t_ms, processes: 1, cpu_ms: t_ms / 2, memory_bytes: 2 * 2 ** 30 }))
  return { sessions, total_ms: 4000, timeline: { basis, samples, marks: [], sampler_cpu_ms: 0 } }
}

test('a session that did not start fails all its tasks, and the others pay for it', () => {
  const dead = { ...session(), start: attempt({}, { phase: 'handshake', error: 'gone' }) }
  expect(
    scoreLevel(cell, level([session(attempt({ task: 100 }), attempt({ task: 300 })), dead]), prices),
  ).toMatchObject({
    succeeded: 2,
    failed: 2,
    errors: ['handshake: gone'],
    tasks_per_second: 0.5,
    latency_ms: { p50: 200, max: 300 },
    usage: { cpu_seconds: 1800 },
    cost_usd_per_1000_tasks: expect.closeTo(((0.5 * 0.04 + 2 * 0.005) / 2) * 1000),
  })
})

test('a task that the site never saw has failed, however right its answer', () => {
  const { rules, shown } = quote.world(1, 1)
  const claimed = {
    ...attempt({ task: 1 }),
    task: { rules, facts: { reply: `ANSWER: ${shown}`, events: [], stops: [], check: null } },
  }
  expect(scoreLevel(cell, level([session(claimed)]), prices)).toMatchObject({
    succeeded: 0,
    failed: 1,
    errors: [expect.stringContaining('task: wrong')],
    latency_ms: null,
    cost_usd_per_1000_tasks: null,
  })
})

test.for([
  [
    'harness_error',
    'not_learned',
    { skipped: expect.stringContaining('no select'), failed: null, tasks_per_second: null },
  ],
  ['gave_up', 'playbook_stuck', { skipped: null, failed: 1, tasks_per_second: 0 }],
])('a level is left out only for a gap in our learning: %s, %s', ([outcome, reason, expected]) => {
  const facts = { reply: null, events: [], stops: [{ outcome, reason, detail: 'no select' }], check: null }
  const stopped = { ...attempt({ task: 1 }), task: { rules: quote.world(1, 1).rules, facts } }
  expect(scoreLevel(cell, level([session(stopped)]), prices)).toMatchObject(expected)
})

test.for([
  ['without prices', cell, 'pss', null],
  ['from summed RSS', cell, 'rss', prices],
  ['for a remote arm', { ...cell, remote: true }, 'pss', prices],
])('there is no cost %s', ([, own, basis, given]) => {
  const scored = scoreLevel(own, level([session(attempt({ task: 1 }))], basis), given)
  expect(scored).toMatchObject({ succeeded: 1, cost_usd_per_1000_tasks: null })
  expect(scored.usage === null).toBe(own.remote)
})
