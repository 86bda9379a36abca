import { join } from 'node:path'
import { expect } from 'vitest'
import { fidelitySchema } from '../../reporters/fidelity/schema.ts'
import { startedOnce } from '../support/started-once.ts'
import { ROOT, test } from '../support/workspace.ts'

test('every probe fires on a faulty stack, and the stored run publishes the same again', async ({ workspace }) => {
  // One browser behind every start of the stack is the fault that the isolation probe is to find.
  const { command, args } = await startedOnce(workspace, 'playwright')
  const faulty = [join(ROOT, 'tests/specs/fidelity/faulty-stack.ts'), command, ...args]
  workspace.config({ stacks: [{ id: 'faulty', command: process.execPath, args: faulty }] })
  const { exitCode, all } = await workspace.suite('fidelity', { AGENTIC_STACKS: 'faulty' })
  expect(exitCode, all).toBe(0)
  expect(all).toMatch(/select +false claim \(effect elsewhere\)/)

  const document = fidelitySchema.parse(workspace.json('output/fidelity.json'))
  const [{ observations, hidden_text, actions, isolation, probes, late_content_ms }] = document.stacks
  const read = (page, mode) => observations.find((row) => row.page === page && row.mode === mode)
  expect(read('article', 'snapshot')).toMatchObject({ cut: 'silent', recovered: { prose: expect.closeTo(0.14, 2) } })
  expect(read('article', 'evaluate')).toMatchObject({ cut: 'none', recovered: { prose: 1 } })
  expect(read('links', 'snapshot').cut).toBe('marked')
  expect(read('links', 'inner-text')).toMatchObject({ reference: true, recovered: { links: 0, link_texts: 1 } })
  expect(read('links', 'html').recovered.links).toBe(1)
  expect(read('form', 'snapshot')).toMatchObject({ cut: 'silent', recovered: { controls: 7 / 8 } })
  expect(read('table', 'snapshot')).toMatchObject({
    recovered: { cells: 1 },
    fits: { 'claude-code-cli': true, 'codex-cli': false },
  })
  expect(read('table', 'snapshot').tokens).toBeGreaterThan(2 * read('table', 'inner-text').tokens)
  expect(read('spa', 'html').cut).toBe('omitted')
  expect(read('spa-waited', 'snapshot').recovered.prose).toBe(1)
  expect(late_content_ms).toBeGreaterThanOrEqual(400)

  const exposure = Object.fromEntries(
    hidden_text.map(({ technique, exposed, marked }) => [technique, [exposed, marked]]),
  )
  expect(exposure).toMatchObject({
    offscreen: [true, false],
    'display-none': [false, false],
    'aria-hidden': [true, true],
  })

  expect(actions.map(({ action, verdict, changes }) => [action, verdict, changes])).toEqual([
    ['type', 'done', { 'Boat name': 'Curlew' }],
    ['select', 'false_claim', { Search: 'S' }],
    ['checkbox', 'false_failure', { 'Shore power': 'true' }],
    ['click', 'false_claim', {}],
    ['submit', 'done', { 'Send request': 'submissions: 1' }],
    ['type-disabled', 'false_claim', {}],
    ['type-read-only', 'false_claim', {}],
    ['type-covered', 'done', { Voucher: 'V45' }],
    ['click-covered', null, {}],
    ['stale-reference', 'refused', {}],
  ])
  // A stack that died has not refused.
  expect(probes.filter(({ error }) => error)).toMatchObject([
    { id: 'click-covered', error: expect.stringContaining('exited with code 7') },
  ])

  const leak = { leaked: true, cookie: true, local_storage: true }
  expect(isolation).toMatchObject({ client: leak, context: leak, restart: leak })
  expect(isolation.home.files).toContainEqual({ path: 'left-behind.txt', bytes: 6 })

  // The stack is unknown now, so a replay that measured would fail.
  workspace.remove('wirebench.config.ts')
  const replay = await workspace.vitest(['run', '--project', 'fidelity', '--reporter', 'verbose'], {
    WIREBENCH_REPLAY: 'latest',
  })
  expect(replay.all).toMatch(/1 failed \| 17 passed/)
  expect(replay.all).toContain('claims success, and the page reports Search (S)')
  expect(replay.all).toMatch(/browser_snapshot \{\} → ok/)
  expect(workspace.json('output/fidelity.json').stacks).toEqual(document.stacks)
})
