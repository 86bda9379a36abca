import { components } from '../../fixtures/packs/components/pack.ts'
import { installPack } from '../../setup/process/pack.ts'
import { plural } from '../../reporters/terminal.ts'
import { type BrowserProbe, probeBrowser } from '../../setup/browsers/probe.ts'
import type { Settings } from '../../setup/config/load.ts'
import { UsageError } from '../../setup/base/usage-error.ts'
import type { EnginesPlan } from './plan-schema.ts'
import { sha256 } from '../../setup/base/hash.ts'
import type { PlanSuite } from '../run/suite.ts'
import { browserNamed, selectEngines } from './browsers.ts'
import { cellOf, partsOf } from './parts.ts'
import { PROFILES } from './profiles.ts'
import { skipIfUnreached } from './reach.ts'
import { listedSites } from './sites-file.ts'

export const plan: PlanSuite<EnginesPlan> = async (settings) => {
  const { seed, groups, baselineBrowser: baseline } = settings
  const profile = PROFILES[settings.profile]
  const engines = selectEngines(settings)
  const sites = groups.includes('sites') ? listedSites(settings) : []
  const lent = sites.length > 0 && !engines.some(({ id }) => id === baseline) ? [browserNamed(baseline, settings)] : []

  const browsers: BrowserProbe[] = []
  const needsSite = groups.some((group) => group !== 'sites') || sites.some(({ name }) => !URL.canParse(name))
  for (const definition of [...lent, ...engines]) {
    const probe = await probeBrowser(definition, settings, { untimed: true })
    browsers.push(needsSite ? await skipIfUnreached(probe, definition, settings) : probe)
  }
  const { reason } = browsers.find(({ id }) => id === baseline) ?? {}
  if (sites.length > 0 && reason) {
    throw new UsageError(
      `WIREBENCH_BASELINE_BROWSER (--baseline-browser) is "${baseline}", which cannot run: ${reason}. Name another.`,
    )
  }

  // The baseline goes first, since it decides which sites the others load.
  const running = browsers
    .filter(({ skipped }) => !skipped)
    .sort((a, b) => Number(b.id === baseline) - Number(a.id === baseline))
  const { parts, expected } = await partsOf(
    settings,
    sites.map(({ name }) => name),
  )
  const blocks = parts.map((part) =>
    running
      .filter(({ id }) => part.group === 'sites' || !lent.some((other) => other.id === id))
      .map((browser) => cellOf(part, browser)),
  )
  const common = {
    seed,
    profile: settings.profile,
    groups,
    gate: settings.gate ?? null,
    baseline,
    page_timeout_ms: Math.ceil(1000 * (settings.pageTimeout ?? profile.pageTimeoutSeconds)),
    step_idle_ms: settings.stepIdle ?? profile.stepIdleMs,
    capture: settings.capture,
    live: settings.live,
  }
  const versions = Object.fromEntries(running.map(({ id, version }) => [`browser:${id}`, version]))
  return {
    details: { ...common, browsers, expected, cells: blocks.flat() },
    blocks: blocks.map((block) => block.map(({ id }) => id)),
    versions,
    config: { ...common, sizes: profile, versions, sites_sha256: sha256(JSON.stringify(sites)) },
    announcement: [
      ...browsers.filter(({ skipped }) => skipped).map((browser) => `Skipping ${browser.id}: ${browser.reason}.`),
      ...parts.flatMap(({ group, unable }) => (unable ? `Leaving out ${group}: ${unable}.` : [])),
      `Plan: ${plural(blocks.flat().length, 'cell')} (${plural(running.length, 'browser')}, the ${settings.profile} profile).`,
    ],
  }
}

export async function install(settings: Settings): Promise<void> {
  await Promise.allSettled(selectEngines(settings).map((definition) => definition.install()))
  if (settings.groups.includes('components')) await installPack(components, settings)
}
