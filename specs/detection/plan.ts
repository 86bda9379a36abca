import { plural } from '../../reporters/terminal.ts'
import { type BrowserProbe, libraryVersion, probeBrowser } from '../../setup/browsers/probe.ts'
import { STEALTH_VERSION, stealthBrowsers } from '../../setup/browsers/stealth.ts'
import type { Settings } from '../../setup/config/load.ts'
import { UsageError } from '../../setup/base/usage-error.ts'
import { type DetectionArm, detectionCell, type DetectionPlan, detectorsOf, screenshotPath } from './plan-schema.ts'
import { probeStacks } from '../../setup/config/planned-stacks.ts'
import { skipUnreached, stackIdentity } from '../../setup/stacks/probe.ts'
import { selectStacks } from '../../setup/config/stack-selection.ts'
import type { PlanSuite } from '../run/suite.ts'
import { browserArms, stackArm } from './arms.ts'
import { detectionBrowsers } from './browsers.ts'

const OFFICIAL_CREEPJS = 'https://abrahamjuliot.github.io/creepjs/'

export const plan: PlanSuite<DetectionPlan> = async (settings) => {
  // Every id is checked before anything is installed or started.
  selectStacks(settings)
  const browsers: BrowserProbe[] = []
  for (const definition of detectionBrowsers(settings)) browsers.push(await probeBrowser(definition, settings))
  const stacks = (await probeStacks(settings, 'detection')).map(skipUnreached)

  const arms = [...browsers.flatMap(browserArms), ...stacks.map((stack) => stackArm(stack, browsers, settings.stacks))]
  const details = { creepjs_url: settings.creepjsUrl ?? (settings.live ? OFFICIAL_CREEPJS : null), arms, stacks }
  refuseNamesakes(details)
  const running = arms.filter(({ skipped }) => !skipped)
  const versions = versionsOf(browsers, running)
  return {
    details,
    blocks: running.map((arm) => detectorsOf(details).map((detector) => detectionCell(arm, detector))),
    versions,
    config: {
      creepjs_url: details.creepjs_url,
      probe_timeout_seconds: settings.probeTimeout,
      arms: running.map(({ id, version }) => ({ id, version })),
      stacks: stacks.filter(({ skipped }) => !skipped).map(stackIdentity),
      versions,
    },
    announcement: [
      ...arms.filter(({ skipped }) => skipped).map(({ id, reason }) => `Skipping ${id}: ${reason}.`),
      ...(details.creepjs_url ? [] : ['Skipping CreepJS: set CREEPJS_URL, or pass --live.']),
      `Plan: ${plural(running.length, 'arm')} × ${plural(detectorsOf(details).length, 'detector')}, two launches each.`,
    ],
  }
}

export async function install(settings: Settings): Promise<void> {
  const selected = detectionBrowsers(settings).map(({ id }) => id)
  for (const browser of stealthBrowsers(settings)) if (selected.includes(browser.id)) await browser.install()
}

function refuseNamesakes(details: DetectionPlan): void {
  const paths = details.arms.flatMap((arm) => detectorsOf(details).map((name) => screenshotPath(details, arm, name)))
  const repeated = paths.find((path, index) => paths.indexOf(path) < index)
  if (repeated) throw new UsageError(`Two arms would both write ${repeated}. Give your browser or stack another id.`)
}

function versionsOf(browsers: BrowserProbe[], running: DetectionArm[]): Record<string, string | null> {
  const ready = browsers.filter(({ skipped }) => !skipped)
  const local = ready.find(({ id }) => /^(playwright|puppeteer)(-stealth)?$/.test(id))
  return {
    ...(local && { chromium: local.version }),
    ...Object.fromEntries(
      ready.map(({ id, client, client_version, version }) => {
        if (id === `${client}-stealth`) return [id, STEALTH_VERSION]
        return [id, id === client ? client_version : version]
      }),
    ),
    ...Object.fromEntries(running.filter(({ kind }) => kind === 'stack').map(({ id, version }) => [id, version])),
    botd: libraryVersion('@fingerprintjs/botd'),
    fingerprintjs: libraryVersion('@fingerprintjs/fingerprintjs'),
  }
}
