import { answerFromCheckout } from '../../fixtures/sites/wpt/checkout.ts'
import type { WptResult } from '../../reporters/wpt/schema.ts'
import { deadlineIn, untilAborted } from '../../setup/base/clock.ts'
import { poll } from '../../setup/base/poll.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import type { BrowserPage } from '../../setup/browsers/browser.ts'
import { closeQuietly, withBrowser } from '../../setup/browsers/use.ts'
import { withFixtureServer } from '../../setup/config/fixture-server.ts'
import type { Measurer, MeasuringJob } from '../run/suite.ts'
import {
  HARNESS_STATUSES,
  type Report,
  type Reports,
  reportSchema,
  SUBTEST_STATUSES,
  type WptCell,
  type WptPlan,
} from './plan-schema.ts'
import { browsersOf, checkoutOf } from './plan.ts'

/** The limits that `testharness.js` keeps itself. */
const SECONDS = { normal: 10, long: 60 }
/** For loading the page and handing over its report. */
const GRACE_SECONDS = 5

export function open({ plan, settings }: MeasuringJob<WptPlan>): Measurer<WptCell, WptResult[]> {
  const factor = plan.timeout_factor
  return {
    measure: (cell, signal) =>
      withFixtureServer(settings, async (server) => {
        const definition = browsersOf(settings).find(({ id }) => id === cell.browser)
        if (!definition) throw new Error(`The browser ${cell.browser} is no longer selected`)
        const browser = await definition.install()
        const unserved = new Set<string>()
        const serving = {
          dir: checkoutOf(settings),
          reporter: reporter(factor),
          onUnserved: unserved.add.bind(unserved),
        }
        server.serveRest((request) => answerFromCheckout(request, serving))

        const reports: Reports = []
        // A browser that gave no result may be dead or stuck, so the tests after that one get a new browser.
        while (reports.length < cell.tests.length) {
          await withBrowser(browser, { signal }, async (running) => {
            for (const [index, { test, long }] of cell.tests.slice(reports.length).entries()) {
              const url = `${server.origin}/${test}`
              // A page that is not there would look like a browser that hangs.
              if (!(await answerFromCheckout(new Request(url), serving)).ok)
                throw new Error(`wirebench cannot serve ${test} from ${serving.dir}`)
              const page = await untilAborted(running.newPage(), deadlineIn(settings.probeTimeout)).catch(
                (error: unknown) => {
                  if (index === 0) throw error
                },
              )
              if (!page) return
              unserved.clear()
              const seconds = SECONDS[long ? 'long' : 'normal'] * factor + GRACE_SECONDS * Math.max(factor, 1)
              const report = await runTest(page, url, seconds, signal)
              reports.push({ test, ...report, unserved: [...unserved] })
              await closeQuietly(page)
              if (report.status === 'NO_RESULT') return
            }
          })
        }
        return { 'reports.json': reports }
      }),
  }
}

async function runTest(page: BrowserPage, url: string, seconds: number, interrupt: AbortSignal): Promise<Report> {
  const deadline = deadlineIn(seconds)
  const signal = AbortSignal.any([interrupt, deadline])
  let problem = `no result within ${seconds} s`
  // A test may stop or replace its own load, so an error counts only if no report follows.
  const note = (error: unknown): undefined => void (problem = messageOf(error).split('\n')[0] ?? problem)
  const reported = async (): Promise<unknown> => {
    await page.goto(url, { waitUntil: 'domcontentloaded', timeoutMs: seconds * 1000 }).catch(note)
    const ask = async (): Promise<unknown> => (await page.evaluate('self.wirebenchReport').catch(note)) ?? undefined
    return poll(ask, { signal, timeoutMs: Infinity, everyMs: 50 })
  }
  try {
    return reportSchema.parse(JSON.parse(String(await untilAborted(reported(), signal))))
  } catch (error) {
    interrupt.throwIfAborted()
    if (!deadline.aborted) note(error)
    return { status: 'NO_RESULT', message: problem, subtests: [] }
  }
}

/** In old syntax, so that it asks no more of an engine than the harness does. */
function reporter(factor: number): string {
  return `setup({ output: false, timeout_multiplier: ${factor} });
add_completion_callback(function (tests, harness) {
  function entry(from, statuses) {
    return { name: String(from.name), status: statuses[from.status], message: String(from.message || '').slice(0, 300) };
  }
  var report = entry(harness, ${JSON.stringify(HARNESS_STATUSES)});
  report.subtests = tests.map(function (test) { return entry(test, ${JSON.stringify(SUBTEST_STATUSES)}); });
  self.wirebenchReport = JSON.stringify(report);
});`
}
