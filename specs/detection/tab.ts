import { withBrowser } from '../../setup/browsers/use.ts'
import type { Settings } from '../../setup/config/load.ts'
import type { DetectionArm } from './plan-schema.ts'
import { now } from '../../setup/base/clock.ts'
import { withScope } from '../../setup/process/scope.ts'
import { Unsupported } from '../../setup/dialects/session.ts'
import { plannedDialect, plannedStack } from '../../setup/config/planned-stacks.ts'
import { opensPages } from '../../setup/stacks/reach.ts'
import { withTap } from '../../setup/stacks/tapped.ts'
import type { Frame } from '../../setup/witnesses/tap/frames.ts'
import { withOpenStack, type OpenStack } from '../../setup/dialects/open.ts'
import type { Probe } from '../../setup/stacks/probe.ts'
import { detectionBrowsers } from './browsers.ts'

const SCREEN = { width: 1920, height: 1080 }
const PAGE_TEXT = '(document.body?.innerText ?? "")'

/** What a detector needs of a browser or a stack. A stack throws `Unsupported` for what it has no way to do. */
export interface Tab {
  open(url: string): Promise<unknown>
  text(): Promise<string>
  screenshot(): Promise<Uint8Array | undefined>
}

/** Launches the arm afresh, and lends `work` a tab in it. What a stack's tap saw is added to `frames`. */
export type Launcher = (signal: AbortSignal, frames: Frame[], work: (tab: Tab) => Promise<void>) => Promise<void>

export function launcherOf(arm: DetectionArm, stacks: Probe[] | undefined, settings: Settings): Promise<Launcher> {
  return arm.kind === 'browser' ? browserLauncher(arm, settings) : stackLauncher(arm, stacks, settings)
}

async function browserLauncher({ source, profile }: DetectionArm, settings: Settings): Promise<Launcher> {
  const definition = detectionBrowsers(settings).find(({ id }) => id === source)
  if (!definition) throw new Error(`The browser ${source} is in the plan, but no longer in the settings`)
  const browser = await definition.install()
  return (signal, _frames, work) =>
    withBrowser(browser, { signal }, async (running) => {
      const page = await running.newPage({ viewport: SCREEN, profile: profile ?? undefined })
      await work({
        open: (url) => page.goto(url, { waitUntil: 'domcontentloaded' }),
        text: async () => String(await page.evaluate(PAGE_TEXT)),
        screenshot: () => page.screenshot({ fullPage: true }),
      })
    })
}

async function stackLauncher(
  { source }: DetectionArm,
  stacks: Probe[] | undefined,
  settings: Settings,
): Promise<Launcher> {
  const stack = await plannedStack(source, settings)
  const dialect = await plannedDialect(source, stacks, settings)
  const startedAt = now()
  return (signal, frames, work) =>
    withScope((scope) =>
      withTap(stack, scope, (tap) =>
        withOpenStack({ connection: tap.connection, dialect, scope, signal }, (open) => work(stackTab(open))).finally(
          () => {
            for (const frame of tap.frames(startedAt)) frames.push(frame)
          },
        ),
      ),
    )
}

function stackTab({ session, verbs }: OpenStack): Tab {
  return {
    open: (url) =>
      verbs ? verbs.open(url) : session.call(session.tools.find(opensPages)?.name ?? 'navigate', { url }),
    async text() {
      if (!verbs?.evaluate) throw new Unsupported("the stack has no way to run a script, and so to read CreepJS's text")
      // Each server quotes a value in its own way, and some repeat the script. Encoded, the text needs no quoting.
      const answer = await verbs.evaluate(
        `'page-' + 'text:' + encodeURIComponent(${PAGE_TEXT}).replaceAll("'", '%27') + ':end'`,
      )
      const encoded = /page-text:([^:]*):end/.exec(answer)?.[1]
      if (encoded === undefined)
        throw new Error(`the stack did not return the page's whole text: ${answer.slice(0, 200)}`)
      return decodeURIComponent(encoded)
    },
    screenshot: async () => verbs?.screenshot?.({ fullPage: true }),
  }
}
