import type { BrowserPage, PageOptions } from '../setup/browsers/browser.ts'
import { now } from '../setup/base/clock.ts'
import type { Rig } from './rig.ts'
import type { Stopwatch } from './stopwatch.ts'

const PNG_SIGNATURE = '89504e470d0a1a0a'

/** A browser's unit of work: load the target until the network is idle, and take a screenshot of it. */
export class Visit {
  #rig: Rig
  #loadedAt: number | undefined

  constructor(rig: Rig) {
    this.#rig = rig
  }

  /** Give it to the page, and `load` is timed within the same navigation. */
  readonly onEvent: PageOptions['onEvent'] = ({ type }) => {
    if (type === 'load') this.#loadedAt = now()
  }

  async run(page: BrowserPage, watch: Stopwatch): Promise<void> {
    const startedAt = now()
    await this.navigate(page, watch, 'navigation', 'networkidle')
    if (this.#loadedAt !== undefined && this.#loadedAt > startedAt) watch.note('load', this.#loadedAt - startedAt)
    const image = await watch.time('screenshot', () => page.screenshot())
    if (Buffer.from(image.subarray(0, 8)).toString('hex') !== PNG_SIGNATURE)
      throw new Error('the screenshot is not a PNG')
    await this.check(page, watch, 'navigation')
  }

  async navigate(page: BrowserPage, watch: Stopwatch, phase: string, waitUntil: 'load' | 'networkidle'): Promise<void> {
    const { target, settings } = this.#rig
    const timeoutMs = Math.ceil(settings.stepTimeout * 1000)
    const { status } = await watch.time(phase, () => page.goto(target.url, { waitUntil, timeoutMs }))
    if (status !== null && status >= 400) throw new Error(`${target.url} answered HTTP ${status}`)
  }

  /** A browser that reports success and shows an error page, or none, would otherwise be the fastest. */
  async check(page: BrowserPage, watch: Stopwatch, phase: string): Promise<void> {
    const { text } = this.#rig.target
    const shown = await watch.untimed(phase, () => page.text())
    if (!shown.includes(text))
      throw new Error(`expected the page to show "${text}", and it showed "${shown.slice(0, 100)}"`)
  }
}
