import { setTimeout as sleep } from 'node:timers/promises'
import { afterEach, expect, vi } from 'vitest'
import { selectBrowsers } from '../../../setup/config/browser-selection.ts'
import { sealCell } from '../../../setup/evidence/cell-folder.ts'
import { withScope } from '../../../setup/process/scope.ts'
import { measureCell } from '../../../specs/engines/measure.ts'
import { plan } from '../../../specs/engines/plan.ts'
import { scoreCell } from '../../../specs/engines/scoring/score.ts'
import { QUICK_CHROMIUM } from '../../support/quick-chromium.ts'
import { test } from '../../support/workspace.ts'

const MIB = 2 ** 20

afterEach(() => vi.restoreAllMocks())

async function resultsOf(workspace, group, signal, beforeCell) {
  const settings = await workspace.settings({ WIREBENCH_BROWSERS: QUICK_CHROMIUM, WIREBENCH_GROUPS: group })
  const { details } = await plan(settings)
  const results = []
  for (const cell of details.cells) {
    beforeCell?.()
    const files = await measureCell({ cell, plan: details, wanted: () => true }, settings, signal)
    const stored = sealCell(workspace.path('run'), cell.id, files, '', settings.secrets)
    results.push(...scoreCell(details, cell, stored, undefined))
  }
  return results
}

test('a level that does not fit in memory is not run, and one page has no such excuse', async ({
  workspace,
  signal,
}) => {
  const memory = vi.spyOn(process, 'availableMemory').mockReturnValue(50 * MIB)
  const startWithRoom = () => memory.mockReturnValueOnce(1000 * MIB)
  expect(await resultsOf(workspace, 'matrix', signal, startWithRoom)).toMatchObject([
    { case: 'xhr-fetch, 1 at once', passed: true },
    {
      case: 'xhr-fetch, 4 at once',
      passed: null,
      not_run: expect.stringMatching(/^it does not fit in the 1,?000 MiB/),
      failures: [],
      latency_ms: null,
    },
  ])
})

test("decoding a screenshot is not in its client's time", async ({ workspace, signal }) => {
  const { prototype } = (await import('sharp')).default
  const { stats } = prototype
  const decodings = []
  // oxlint-disable-next-line typescript/no-misused-promises -- Its first overload takes a callback; this is the other.
  vi.spyOn(prototype, 'stats').mockImplementation(async function () {
    // The first client's decoding is the one that also loads the decoder.
    if (decodings.push(this) === 1) await sleep(3000)
    return stats.call(this)
  })
  const result = (await resultsOf(workspace, 'clients', signal)).find((each) => each.case === 'raw-cdp screenshot')
  expect([result.passed, decodings.length]).toEqual([true, 3])
  expect(result.latency_ms.median).toBeLessThan(3000)
})

test('a remote browser that cannot reach the fixture site is skipped, with the fix', async ({ workspace }) => {
  const [definition] = selectBrowsers(await workspace.settings(), [QUICK_CHROMIUM])
  await withScope(async (scope) => {
    const remote = async (id, args) => ({ id, url: (await (await definition.install(args)).serveCdp(scope)).url })
    workspace.config({
      browsers: [await remote('near'), await remote('far', ['--host-resolver-rules=MAP * ~NOTFOUND'])],
    })
    const { details } = await plan(
      await workspace.settings({ WIREBENCH_BROWSERS: 'near,far', WIREBENCH_GROUPS: 'session' }),
    )
    expect(details.browsers).toMatchObject([
      { id: 'near', skipped: false },
      { id: 'far', skipped: true, configured: true, reason: expect.stringContaining('Set AGENTIC_FIXTURE_HOST') },
    ])
    expect(details.cells).toMatchObject([{ browser: 'near' }])
  })
})
