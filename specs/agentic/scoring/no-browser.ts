import type { Stop } from '../../../setup/witnesses/stop.ts'
import type { Probe } from '../../../setup/stacks/probe.ts'
import type { SiteEvent } from '../../../fixtures/site.ts'
import type { Call } from '../../../setup/witnesses/tap/conversation.ts'

const BROWSER = /^(Mozilla|Lightpanda)\//

/**
 * On a command line, a request that no browser made. While a command runs, a browser's name is believed, since the stack's
 * browser may be fetching a download. At other times it is not, as curl takes any name.
 */
export function withoutBrowser(events: SiteEvent[], tapped: Call[], stack: Probe | undefined): Stop | null {
  if (stack?.kind !== 'cli') return null
  const isDuringCall = (t: number): boolean =>
    tapped.some(({ sentAt, answeredAt }) => sentAt <= t && t <= (answeredAt ?? Infinity))
  // The probe learns a viewport only from a page's script, and so only from a browser.
  const isBrowser = (client: string): boolean =>
    BROWSER.test(client) || (client === stack.user_agent && stack.viewport !== null)
  for (const event of events) {
    if (event.kind !== 'request' || event.client === undefined) continue
    if (isBrowser(event.client) && isDuringCall(event.t)) continue
    const detail = `${event.method} ${event.path} was fetched with no browser, by ${JSON.stringify(event.client)}`
    return { outcome: 'blocked', reason: 'no_browser', detail }
  }
  return null
}
