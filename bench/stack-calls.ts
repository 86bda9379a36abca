import { TIMING_PAGES } from '../fixtures/sites/timing.ts'
import type { Driver } from '../setup/dialects/driver.ts'
import { withScope } from '../setup/process/scope.ts'
import { Unsupported } from '../setup/dialects/session.ts'
import { NO_DIALECT } from '../setup/dialects/open.ts'
import type { Timer } from './comparison.ts'
import { driverOf, expectText, look, startStack, untilShown } from './open-stack.ts'
import { PHASES } from './scoring/comparison.ts'
import type { Rig } from './rig.ts'
import type { Stopwatch } from './stopwatch.ts'

/** Each iteration starts the server afresh, and then makes each call once. */
export async function stackTimer(id: string, rig: Rig): Promise<Timer> {
  const stack = await rig.stack(id)
  return {
    iterate: (watch) =>
      withScope(async (scope) => {
        const open = await startStack(stack, scope, watch, rig)
        try {
          if (open.dialect) return await timeCalls(driverOf(open), watch, rig)
          for (const phase of PHASES.stack) if (!(phase in watch.attempt.ms)) watch.attempt.unable[phase] ??= NO_DIALECT
        } finally {
          await open.close()
        }
      }),
  }
}

async function timeCalls(driver: Driver, watch: Stopwatch, rig: Rig): Promise<void> {
  const { home, fares, hours, late } = TIMING_PAGES
  await watch.time('first_page', () => look(driver, rig.urlOf(home), home.text))
  watch.sum('cold_start', ['handshake', 'tool_list', 'first_page'])

  await watch.time('navigate', () => driver.open(rig.urlOf(fares)))
  await watch.untimed('navigate', () => untilShown(driver, fares.text))
  const view = await watch.time('snapshot', () => driver.reread())
  expectText(view, fares.text)
  await watch.ifSupported('click', async () => {
    await watch.time('click', () => driver.click(view.get({ role: 'link', name: hours.link })))
    await watch.untimed('click', () => untilShown(driver, hours.text))
  })
  await watch.ifSupported('screenshot', () => watch.time('screenshot', () => driver.screenshot()))
  await watch.time('agent_round', () => look(driver, rig.urlOf(home), home.text))

  await watch.time('late_content', async () => {
    await driver.open(rig.urlOf(late))
    await driver.waitFor(late.text).catch((error: unknown) => {
      // An agent with no tool for waiting would look again and again.
      if (error instanceof Unsupported) return untilShown(driver, late.text)
      throw error
    })
  })
  // One look and no patience, or a wait that returns early would count as the quickest.
  expectText(await watch.untimed('late_content', () => driver.read()), late.text)
}
