import { join } from 'node:path'
import { expect } from 'vitest'
import { fidelitySchema } from '../../reporters/fidelity/schema.ts'
import { selectBrowsers } from '../../setup/config/browser-selection.ts'
import { installPackage, mainBin } from '../../setup/process/npm-package.ts'
import { withScope } from '../../setup/process/scope.ts'
import { shareServer } from '../specs/fidelity/shared-server.ts'
import { QUICK_CHROMIUM } from '../support/quick-chromium.ts'
import { ROOT, test } from '../support/workspace.ts'

test('every probe fires on a faulty stack, and the stored run publishes the same again', async ({ workspace }) => {
  const settings = await workspace.settings()
  const server = mainBin(await installPackage(settings.playwrightMcpSpec, settings))
  const browser = await selectBrowsers(settings, [QUICK_CHROMIUM])[0].install()
  const { exitCode, all } = await withScope(async (scope) => {
    // One server and browser behind every start of the stack is the fault that the isolation probe is to find.
    const { url } = await browser.serveCdp(scope)
    const shared = await shareServer(scope, process.execPath, [
      server,
      '--cdp-endpoint',
      url,
      '--output-dir',
      workspace.tmp,
    ])
    const args = [join(ROOT, 'tests/specs/fidelity/faulty-stack.ts'), String(shared.address().port)]
    workspace.config({ stacks: [{ id: 'faulty', command: process.execPath, args }] })
    return workspace.suite('fidelity', { AGENTIC_STACKS: 'faulty' }).finally(() => shared.close())
  })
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

  // The browser is gone now, so a replay that measured would fail.
  const replay = await workspace.vitest(['run', '--project', 'fidelity', '--reporter', 'verbose'], {
    WIREBENCH_REPLAY: 'latest',
  })
  expect(replay.all).toMatch(/1 failed \| 17 passed/)
  expect(replay.all).toContain('claims success, and the page reports Search (S)')
  expect(replay.all).toMatch(/browser_snapshot \{\} → ok/)
  expect(workspace.json('output/fidelity.json').stacks).toEqual(document.stacks)
})
