import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { LIGHTPANDA_WHEEL } from '../../setup/process/lightpanda.ts'
import { unpackWheel } from '../../setup/process/wheel.ts'
import { QUICK_CHROMIUM as CHROMIUM } from '../support/quick-chromium.ts'
import { test } from '../support/workspace.ts'

async function engines(workspace, WIREBENCH_BROWSERS, WIREBENCH_GROUPS, env = {}) {
  const { exitCode, all } = await workspace.suite(
    'engines',
    { WIREBENCH_BROWSERS, WIREBENCH_GROUPS, ...env },
    { report: true },
  )
  expect(exitCode, all).toBe(0)
  expect(workspace.leftovers()).toEqual([])
  return workspace.json('output/engines.json')
}

const named = (results, passed) => results.filter((result) => result.passed === passed).map((result) => result.case)

test("Chromium passes every case of an agent's work", async ({ workspace }) => {
  const groups = 'interaction,components,amiibo'
  const { results } = await engines(workspace, CHROMIUM, groups, { WIREBENCH_PAGE_TIMEOUT: '60' })
  expect(results.flatMap(({ failures }) => failures)).toEqual([])
  expect(named(results, true)).toHaveLength(19 + 6 + 1)
  expect(await workspace.verify()).toMatchObject({ verified: true })
})

test('the real Lightpanda is told apart from it, with its frames, style sheets and workers on', async ({
  workspace,
}) => {
  const { results, browsers } = await engines(workspace, 'lightpanda', 'synthetic,interaction,startup')
  expect(browsers).toMatchObject([{ version: '1.0.2' }])
  expect(named(results, false).join(' ')).toBe(
    'frame-click layout covered-click scroll hover editable canvas screenshot dialog new-tab',
  )
  const program = readFileSync(await unpackWheel(LIGHTPANDA_WHEEL, await workspace.settings()))
  const { binary } = results.at(-1)
  expect(binary).toMatchObject({ bytes: program.length, sha256: createHash('sha256').update(program).digest('hex') })
  expect(binary.packed_bytes / binary.bytes).toBeCloseTo(0.35, 1)
})

test('fetch commands are judged on what they print, and one that runs no script fails', async ({ workspace }) => {
  const args = ['-e', 'fetch(process.argv[1]).then((answer) => answer.text()).then(console.log)', '{url}']
  const stuck = { id: 'stuck', fetch: 'sh', args: ['-c', 'sleep 99', '{url}'], version: '1' }
  workspace.config({ browsers: [{ id: 'plain', fetch: process.execPath, args, version: '1' }, stuck] })
  const of = ({ results }, id) => results.filter(({ browser }) => browser === id)

  const loads = await engines(workspace, 'lightpanda-fetch,plain', 'synthetic,sites,amiibo', {
    WIREBENCH_BASELINE_BROWSER: CHROMIUM,
  })
  expect(named(of(loads, 'lightpanda-fetch'), true)).toHaveLength(11 + 3 + 1)
  const { latency_ms, pages_per_second } = of(loads, 'lightpanda-fetch').find(({ group }) => group === 'amiibo')
  expect(1000 / pages_per_second).toBeCloseTo(latency_ms.mean, 0)
  expect(named(of(loads, 'plain'), true)).toEqual(['static-html', 'article', 'catalogue/page-2.html'])

  const crawls = await engines(workspace, 'lightpanda-fetch', 'crawl,session')
  expect(named(crawls.results, true)).toEqual(['2 processes'])
  expect(named((await engines(workspace, 'chromium-fetch', 'amiibo')).results, true)).toHaveLength(1)
  const late = await engines(workspace, 'stuck', 'startup', { WIREBENCH_PAGE_TIMEOUT: '0.2' })
  expect(late.results).toMatchObject([{ passed: false, correct: 0 }])
})

test('a stack on another browser pays for its start and its memory, and is paired on time', async ({ workspace }) => {
  const AGENTIC_STACKS = 'playwright,playwright+lightpanda'
  const env = { AGENTIC_STACKS, AGENTIC_TASKS: 'quote-form-submit', WIREBENCH_FOOTPRINT: '1' }
  const { exitCode, all } = await workspace.suite('agentic', env, { report: true })
  expect(exitCode, all).toBe(0)
  const { stacks, results, comparisons } = workspace.json('output/agentic.json')
  expect(stacks[1]).toMatchObject({
    version: `${stacks[0].version}+1.0.2`,
    user_agent: expect.stringContaining('Lightpanda'),
    launch: { command: 'node', args: expect.arrayContaining(['--cdp-endpoint={engine}']) },
  })
  expect(results.map(({ outcomes }) => outcomes.correct)).toEqual([1, 1])
  expect(comparisons[0].duration_ms.n).toBe(1)
  expect(workspace.read('output/index.html')).toContain('Peak memory')
  expect(workspace.leftovers()).toEqual([])
})
