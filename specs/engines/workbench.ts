import type { FixtureServer } from '../../fixtures/server.ts'
import type { Site } from '../../fixtures/site.ts'
import type { EnginesWorld } from '../../fixtures/sites/engines/world.ts'
import type {
  Browser,
  BrowserPage,
  CdpEndpoint,
  Navigation,
  PageEvent,
  RunningBrowser,
} from '../../setup/browsers/browser.ts'
import { closeQuietly } from '../../setup/browsers/use.ts'
import type { Settings } from '../../setup/config/load.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import type { EvidenceFiles } from '../../setup/evidence/cell-folder.ts'
import type { Attempt, EngineCell, EnginesPlan, Work } from './plan-schema.ts'
import { now, roundMs, untilAborted } from '../../setup/base/clock.ts'
import type { Scope } from '../../setup/process/scope.ts'
import { startSampler } from '../../setup/witnesses/sampler/sampler.ts'
import { poll } from '../../setup/base/poll.ts'

export const LAUNCH_TIMEOUT_MS = 120_000
const POLL_MS = 10
const EVENTS_KEPT = 20

export interface Job {
  cell: EngineCell
  plan: EnginesPlan
  world: EnginesWorld
  server: FixtureServer
  site: Site
  browser: Browser
  scope: Scope
  settings: Settings
  signal: AbortSignal
}

/** A page with the console messages, exceptions and network failures that it has had since the last attempt. */
export interface WatchedPage extends BrowserPage {
  events: Attempt['events']
}

type Untimed = <Value>(work: () => Promise<Value>) => Promise<Value>

type Place = Pick<Attempt, 'case'> & Partial<Pick<Attempt, 'key' | 'repeat' | 'worker'>>

/** What every group does with a browser: start it, make attempts within the time allowed, and note what was observed. */
export class Workbench {
  readonly job: Job
  readonly work: Work = noWork()
  readonly files: EvidenceFiles = {}
  #running: RunningBrowser[] = []

  constructor(job: Job) {
    this.job = job
  }

  /** A fetch command prints a page once, so nothing is gained by waiting for more. */
  get isFetch(): boolean {
    return this.job.browser.client === 'fetch'
  }

  /** How long a loaded page gets to react to input. */
  get reactionMs(): number {
    return this.job.plan.page_timeout_ms / 4
  }

  url(path: string): string {
    const { origin, base } = this.job.site
    return `${origin}${base}/${path.replace(/^\//, '')}`
  }

  async launch(): Promise<RunningBrowser> {
    const { browser, scope, cell } = this.job
    const running = await this.inTime(browser.launch(scope, { untimed: cell.group !== 'startup' }), LAUNCH_TIMEOUT_MS)
    this.#running.push(running)
    return running
  }

  serveCdp(): Promise<CdpEndpoint> {
    const { browser, scope } = this.job
    if (!browser.serveCdp) throw new Error('it does not speak CDP')
    return this.inTime(browser.serveCdp(scope), LAUNCH_TIMEOUT_MS)
  }

  async newPage(running: RunningBrowser): Promise<WatchedPage> {
    const events: Attempt['events'] = []
    const onEvent = (event: PageEvent): void => {
      if (event.type === 'load' || events.length >= EVENTS_KEPT) return
      const about =
        event.type === 'console' ? `${event.level}: ` : event.type === 'request_failed' ? `${event.url}: ` : ''
      events.push({ type: event.type, text: (about + event.text).slice(0, 500) })
    }
    // A new page is not the work that is judged, and a loaded machine is slow to give one.
    return { ...(await this.inTime(running.newPage({ onEvent }), LAUNCH_TIMEOUT_MS)), events }
  }

  async onFreshPage(running: RunningBrowser, work: (page: WatchedPage) => Promise<unknown>): Promise<void> {
    const page = await this.newPage(running)
    await work(page).finally(() => closeQuietly(page))
  }

  goto(page: BrowserPage, url: string, timeoutMs = this.job.plan.page_timeout_ms): Promise<Navigation> {
    return this.inTime(page.goto(url, { timeoutMs }), timeoutMs)
  }

  /** Reading what a fetch command printed is our work, and not the engine's. */
  async load(page: BrowserPage, url: string, expression: string, untimed: Untimed): Promise<unknown> {
    await this.goto(page, url)
    return this.isFetch ? untimed(() => this.observe(page, expression)) : this.observe(page, expression)
  }

  /** The expression's first value that is not null. A page that is being replaced may throw meanwhile. */
  async observe(page: Pick<BrowserPage, 'evaluate'>, expression: string): Promise<unknown> {
    const { plan, signal } = this.job
    let problem = 'the page never finished its work'
    // Null ends the wait with no value.
    const ask = async (): Promise<unknown> =>
      signal.aborted
        ? null
        : ((await this.inTime(page.evaluate(expression)).catch(
            (error: unknown) => void (problem = messageOf(error)),
          )) ?? undefined)
    const value = await poll(ask, { timeoutMs: this.isFetch ? 0 : plan.page_timeout_ms, everyMs: POLL_MS })
    if (value != null) return value
    throw new DOMException(problem, 'TimeoutError')
  }

  /** Times `observe` and notes what it gave or threw. `untimed` is for time that is not the engine's. */
  async attempt(
    place: Place,
    { events = [] }: Partial<Pick<WatchedPage, 'events'>>,
    observe: (untimed: Untimed) => Promise<unknown>,
  ): Promise<Attempt> {
    this.job.signal.throwIfAborted()
    let start = now()
    const untimed: Untimed = (work) => {
      const from = now()
      return work().finally(() => (start += now() - from))
    }
    const outcome = await observe(untimed).then(
      (observed) => ({ observed: observed ?? null, error: null }),
      (error: unknown) => {
        const timeout = error instanceof Error && error.name === 'TimeoutError'
        return { observed: null, error: { timeout, message: messageOf(error).split('\n')[0]?.slice(0, 300) ?? '' } }
      },
    )
    const attempt = {
      key: place.case,
      repeat: 1,
      worker: 0,
      ...place,
      ms: roundMs(now() - start),
      ...outcome,
      events: events.splice(0),
    }
    this.work.attempts.push(attempt)
    return attempt
  }

  /** Samples the browser's processes while `work` runs. A remote browser has none here, and a fetch command's end between samples. */
  async sampled(work: (mark: (name: string) => Promise<void>) => Promise<void>): Promise<void> {
    const sampler =
      this.job.browser.executable === null || this.isFetch ? undefined : await startSampler([this.job.scope])
    const start = now()
    try {
      await work(async (name) => sampler?.mark(name))
      this.work.wall_ms = roundMs(now() - start)
    } finally {
      this.work.timeline = (await sampler?.stop()) ?? null
    }
  }

  inTime<Value>(work: Promise<Value>, ms = this.job.plan.page_timeout_ms): Promise<Value> {
    const late = new AbortController()
    const timer = setTimeout(() => late.abort(new DOMException(`no answer within ${ms} ms`, 'TimeoutError')), ms)
    return untilAborted(work, AbortSignal.any([this.job.signal, late.signal])).finally(() => clearTimeout(timer))
  }

  async close(): Promise<void> {
    await Promise.all(this.#running.map(closeQuietly))
  }
}

export function noWork(): Work {
  return { error: null, attempts: [], wall_ms: null, timeline: null }
}

/** Hands items to workers as each comes free. */
export async function share<Item, Worker>(
  items: Item[],
  workers: Worker[],
  work: (item: Item, worker: Worker, index: number) => Promise<unknown>,
): Promise<void> {
  const queue = items.values()
  await Promise.all(
    workers.map(async (worker, index) => {
      for (const item of queue) await work(item, worker, index)
    }),
  )
}
