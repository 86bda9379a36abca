import type { FixtureServer } from '../fixtures/server.ts'
import { serveTimingPages, TIMING_PAGES } from '../fixtures/sites/timing.ts'
import { SITE } from '../fixtures/tasks/task.ts'
import type { Browser } from '../setup/browsers/browser.ts'
import { selectBrowsers } from '../setup/config/browser-selection.ts'
import { withFixtureServer } from '../setup/config/fixture-server.ts'
import type { Settings } from '../setup/config/load.ts'
import type { BenchPlan } from './plan-schema.ts'
import type { Stack } from '../setup/stacks/stack.ts'
import { plannedStack, plannedDialect } from '../setup/config/planned-stacks.ts'
import type { Dialect } from '../setup/dialects/dialect.ts'
import { Stopwatch } from './stopwatch.ts'

export const DEFAULT_BROWSERS = ['playwright', 'puppeteer', 'owl']

const SITE_ID = 'timing'
const LOCAL_TARGET = { url: `${SITE}/${SITE_ID}/`, text: TIMING_PAGES.home.text }
const LIVE_TARGET = { url: 'https://example.com', text: 'domain' }

/** The page that browsers are timed on, and text that proves that they got it. */
export function targetOf({ live }: Pick<Settings, 'live'>): { url: string; text: string } {
  return live ? LIVE_TARGET : LOCAL_TARGET
}

export interface DrivenStack {
  stack: Stack
  dialect: Dialect | undefined
}

/** What one cell is measured with. Nothing of it exists in a replay. */
export class Rig {
  readonly plan: BenchPlan
  readonly settings: Settings
  readonly signal: AbortSignal
  readonly server: FixtureServer
  readonly target: { url: string; text: string }

  constructor(plan: BenchPlan, settings: Settings, signal: AbortSignal, server: FixtureServer) {
    this.plan = plan
    this.settings = settings
    this.signal = signal
    this.server = server
    const { url, text } = targetOf(settings)
    this.target = { url: url.replace(SITE, server.origin), text }
  }

  urlOf({ path }: { path: string }): string {
    return `${this.server.origin}/${SITE_ID}${path}`
  }

  stopwatch(): Stopwatch {
    return new Stopwatch(this.signal, this.settings.stepTimeout)
  }

  browser(id: string): Promise<Browser> {
    const definition = selectBrowsers(this.settings, DEFAULT_BROWSERS).find((browser) => browser.id === id)
    if (!definition) throw new Error(`${id} is in the plan, but no longer in the settings`)
    return definition.install()
  }

  async stack(id: string): Promise<DrivenStack> {
    const { plan, settings } = this
    return { stack: await plannedStack(id, settings), dialect: await plannedDialect(id, plan.stacks, settings) }
  }
}

export function withRig<Value>(
  plan: BenchPlan,
  settings: Settings,
  signal: AbortSignal,
  work: (rig: Rig) => Promise<Value>,
): Promise<Value> {
  return withFixtureServer(settings, (server) => {
    serveTimingPages(server.mount(SITE_ID))
    return work(new Rig(plan, settings, signal, server))
  })
}
