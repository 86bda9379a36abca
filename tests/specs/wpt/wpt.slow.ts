import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { QUICK_CHROMIUM } from '../../support/quick-chromium.ts'
import { test } from '../../support/workspace.ts'
import { install } from './needs.ts'

const page = (script) =>
  `<!doctype html><script src="/resources/testharness.js"></script><script src="/resources/testharnessreport.js"></script><script>${script}</script>`

const FILES = {
  'a/answer.txt': '42',
  'a/answer.txt.headers': 'X-Seen: yes\r\n',
  'a/support/half.js': 'self.half = 21',
  'a/global.any.js': `// META: global=window,dedicatedworker,sharedworker-module
// META: script=support/half.js
// META: variant=?v=1
promise_test(async () => {
  const response = await fetch('answer.txt')
  assert_equals(Number(await response.text()), half * 2)
  assert_equals(response.headers.get('x-seen') + location.search, 'yes?v=1')
}, 'fetches')`,
  'a/own.worker.js': "importScripts('/resources/testharness.js'); test(() => {}, 'starts'); done()",
  'b/1-silent.html': page("setup({ explicit_timeout: true }); async_test('never ends')"),
  'b/2-half.html': page("test(() => {}, 'right'); test(() => assert_equals(1, 2), 'wrong')"),
  'b/3-throws.html': page("test(() => {}, 'right'); throw new Error('early')"),
  'b/4-handler.html': page("promise_test(async () => assert_true((await fetch('echo.p' + 'y')).ok), 'echoes')"),
}

test('the real harness reports from pages and workers, in shards, and compare finds a lost subtest', async ({
  workspace,
}) => {
  const { dir } = await install(await workspace.settings())
  const harness = readFileSync(join(dir, 'testharness/testharness.js'), 'utf8')
  for (const [name, text] of Object.entries({ ...FILES, 'resources/testharness.js': harness }))
    workspace.write(`wpt/${name}`, text)
  const env = { WIREBENCH_WPT_DIR: 'wpt', WIREBENCH_BROWSERS: QUICK_CHROMIUM }

  await Promise.all(
    [1, 2].map((n) => workspace.suite('wpt', { ...env, WIREBENCH_SHARD: `${n}/2`, OUTPUT_DIR: `shard-${n}` })),
  )
  expect(await workspace.wirebench(['merge', 'shard-1', 'shard-2'])).toMatchObject({ exitCode: 0 })
  const { results, rates } = workspace.json('output/wpt.json')
  expect(
    results.map(({ test: name, passed, status, subtests_passed }) => [name, passed, status, subtests_passed]),
  ).toEqual([
    ['a/global.any.html?v=1', true, 'OK', 1],
    ['a/global.any.worker.html?v=1', true, 'OK', 1],
    ['a/global.any.sharedworker-module.html?v=1', true, 'OK', 1],
    ['a/own.worker.html', true, 'OK', 1],
    ['b/1-silent.html', false, 'NO_RESULT', 0],
    ['b/2-half.html', false, 'OK', 1],
    ['b/3-throws.html', false, 'ERROR', 1],
    ['b/4-handler.html', null, 'OK', 0],
  ])
  expect(results[5].failures).toEqual(['FAIL wrong: assert_equals: expected 2 but got 1'])
  expect(rates.map(({ folder, passed, tests, subtest_rate }) => [folder, passed, tests, subtest_rate])).toEqual([
    ['a', 4, 4, 1],
    ['b', 0, 3, expect.closeTo(0.5 / 3)],
    [null, 4, 7, expect.closeTo(4.5 / 7)],
  ])
  expect(await workspace.verify()).toMatchObject({ verified: true })

  const one = { ...env, WIREBENCH_WPT_TESTS: 'a/global.any.html', OUTPUT_DIR: 'head' }
  workspace.write('wpt/a/answer.txt', '43')
  await workspace.suite('wpt', one)
  const compared = await workspace.wirebench(['compare', 'output', 'head'])
  expect(compared).toMatchObject({ exitCode: 1, all: expect.stringContaining('a/global.any.html?v=1') })

  workspace.write('wpt/a/support/half.js', 'self.half = 21.5')
  await expect(workspace.suite('wpt', { ...one, WIREBENCH_RESUME: '1' })).rejects.toThrow('tests_sha256 was')
})
