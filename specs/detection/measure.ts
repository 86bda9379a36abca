import { setTimeout as sleep } from 'node:timers/promises'
import sharp from 'sharp'
import { FINDINGS, serveDetectors } from '../../fixtures/sites/detection/page.ts'
import type { Settings } from '../../setup/config/load.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import type { EvidenceFiles } from '../../setup/evidence/cell-folder.ts'
import type { DetectionArm } from './plan-schema.ts'
import { poll } from '../../setup/base/poll.ts'
import { Unsupported } from '../../setup/dialects/session.ts'
import type { Frame } from '../../setup/witnesses/tap/frames.ts'
import { withFixtureServer } from '../../setup/config/fixture-server.ts'
import type { Probe } from '../../setup/stacks/probe.ts'
import { type LaunchRecord, SCREENSHOT } from './evidence.ts'
import { hasFinished } from './scoring/creepjs.ts'
import { launcherOf, type Tab } from './tab.ts'

/** Beyond the wait for the page, this is for the launch, the navigation and the screenshot. */
const ALLOWANCE_MS = 90_000
const LARGEST_WEBP = 16_383
/** CreepJS fades its id in, letter by letter, for up to a second after it has finished. */
const ANIMATIONS_DONE_MS = 1000

interface Wait {
  signal: AbortSignal
  timeoutMs: number
}

/** Shows the arm to one detector at two fresh launches: to CreepJS at `creepjsUrl`, or else to the local page. */
export async function measureArm(
  arm: DetectionArm,
  creepjsUrl: string | null,
  settings: Settings,
  interrupt: AbortSignal,
  stacks?: Probe[],
): Promise<EvidenceFiles> {
  const withTab = await launcherOf(arm, stacks, settings)
  const timeoutMs = Math.ceil(settings.probeTimeout * 1000)
  const launches: LaunchRecord[] = []
  const frames: Frame[] = []
  let screenshot: Uint8Array | undefined

  while (launches.length < 2 && !launches[0]?.error) {
    const launch: LaunchRecord = { seen: null, error: null, unsupported: false }
    const isFirst = launches.push(launch) === 1
    const fail = (error: unknown): void => {
      launch.error ??= messageOf(error)
      launch.unsupported ||= error instanceof Unsupported
    }
    const wait = { timeoutMs, signal: AbortSignal.any([interrupt, AbortSignal.timeout(timeoutMs + ALLOWANCE_MS)]) }
    await withTab(wait.signal, frames, async (tab) => {
      await (creepjsUrl ? visitCreepjs(tab, creepjsUrl, launch, wait) : visitLocal(tab, settings, launch, wait)).catch(
        fail,
      )
      // The picture that is kept is of the first launch, or of the one that failed.
      if (launch.unsupported || !(isFirst || launch.error)) return
      if (creepjsUrl) await sleep(ANIMATIONS_DONE_MS)
      screenshot = await screenshotOf(tab)
    }).catch(fail)
  }
  return { 'launches.json': launches, 'tap.jsonl': frames, ...(screenshot && { [SCREENSHOT]: screenshot }) }
}

function visitLocal(tab: Tab, settings: Settings, launch: LaunchRecord, wait: Wait): Promise<void> {
  return withFixtureServer(settings, async (server) => {
    const site = server.mount('detection')
    serveDetectors(site)
    await tab.open(`${site.origin}${site.base}/`)
    const mark = await poll(() => site.events.find((event) => event.kind === 'mark' && event.name === FINDINGS), wait)
    if (mark?.kind !== 'mark') throw late('the page posted no findings', wait)
    launch.seen = mark.detail
  })
}

async function visitCreepjs(tab: Tab, url: string, launch: LaunchRecord, wait: Wait): Promise<void> {
  await tab.open(url)
  const isDone = async (): Promise<true | undefined> => hasFinished((launch.seen = await tab.text())) || undefined
  if (!(await poll(isDone, { ...wait, everyMs: 500 }))) throw late('CreepJS did not finish', wait)
}

function late(what: string, { timeoutMs }: Wait): Error {
  return new Error(`${what} within ${timeoutMs / 1000} s (WIREBENCH_PROBE_TIMEOUT)`)
}

/** An arm that cannot take a picture is measured all the same. */
async function screenshotOf(tab: Tab): Promise<Uint8Array | undefined> {
  try {
    const image = await tab.screenshot()
    const fit = { width: LARGEST_WEBP, height: LARGEST_WEBP, fit: 'inside', withoutEnlargement: true } as const
    return image && (await sharp(image).resize(fit).webp({ quality: 80 }).toBuffer())
  } catch {
    return undefined
  }
}
