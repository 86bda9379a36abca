import { priceOf } from '../../fixtures/sites/bookshop/catalogue.ts'
import { type EnginesWorld, enginesWorld } from '../../fixtures/sites/engines/world.ts'
import { plural } from '../../reporters/terminal.ts'
import { cdpClients } from '../../setup/browsers/cdp-clients.ts'
import { type BrowserProbe, probeBrowser } from '../../setup/browsers/probe.ts'
import type { Settings } from '../../setup/config/load.ts'
import { UsageError } from '../../setup/base/usage-error.ts'
import type { EngineCell, EnginesPlan } from './plan-schema.ts'
import { sha256 } from '../../setup/base/hash.ts'
import type { PlanSuite } from '../run/suite.ts'
import { browserNamed, selectEngines } from './browsers.ts'
import { workflowsOn } from './groups/clients.ts'
import { type Profile, PROFILES } from './profiles.ts'
import { skipIfUnreached } from './reach.ts'
import { listedSites } from './sites-file.ts'

type Part = Pick<EngineCell, 'group' | 'cases'> & Partial<EngineCell>

export const plan: PlanSuite<EnginesPlan> = async (settings) => {
  const { seed, groups, baselineBrowser: baseline } = settings
  const profile = PROFILES[settings.profile]
  const engines = selectEngines(settings)
  const sites = groups.includes('sites') ? listedSites(settings) : []
  const lent = sites.length > 0 && !engines.some(({ id }) => id === baseline) ? [browserNamed(baseline, settings)] : []

  const browsers: BrowserProbe[] = []
  const needsSite = groups.some((group) => group !== 'sites') || sites.some(({ name }) => !URL.canParse(name))
  for (const definition of [...lent, ...engines]) {
    const probe = await probeBrowser(definition, settings)
    browsers.push(needsSite ? await skipIfUnreached(probe, definition, settings) : probe)
  }
  const { reason } = browsers.find(({ id }) => id === baseline) ?? {}
  if (sites.length > 0 && reason) {
    throw new UsageError(
      `WIREBENCH_BASELINE_BROWSER (--baseline-browser) is "${baseline}", which cannot run: ${reason}. Name another.`,
    )
  }

  const world = enginesWorld(seed)
  // The baseline goes first, since it decides which sites the others load.
  const running = browsers
    .filter(({ skipped }) => !skipped)
    .sort((a, b) => Number(b.id === baseline) - Number(a.id === baseline))
  const parts = partsOf(
    world,
    profile,
    sites.map(({ name }) => name),
  ).filter(({ group }) => groups.includes(group))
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
  }
  const versions = Object.fromEntries(running.map(({ id, version }) => [`browser:${id}`, version]))
  return {
    details: { ...common, browsers, expected: expectedOn(world, profile), cells: blocks.flat() },
    blocks: blocks.map((block) => block.map(({ id }) => id)),
    versions,
    config: { ...common, sizes: profile, versions, sites_sha256: sha256(JSON.stringify(sites)) },
    announcement: [
      ...browsers.filter(({ skipped }) => skipped).map((browser) => `Skipping ${browser.id}: ${browser.reason}.`),
      `Plan: ${plural(blocks.flat().length, 'cell')} (${plural(running.length, 'browser')}, the ${settings.profile} profile).`,
    ],
  }
}

export async function install(settings: Settings): Promise<void> {
  await Promise.allSettled(selectEngines(settings).map((definition) => definition.install()))
}

function partsOf(world: EnginesWorld, { runs, matrix, episodeRuns, crawl }: Profile, sites: string[]): Part[] {
  const cases = world.cases.map(({ id }) => id)
  const workflows = Object.keys(workflowsOn(world))
  return [
    { group: 'synthetic', cases, runs },
    { group: 'session', cases, runs },
    ...matrix.levels.map((width): Part => ({
      group: 'matrix',
      variant: `${width} at once`,
      cases: matrix.cases ?? cases,
      width,
      runs: matrix.runs,
      repeats: matrix.repeats,
    })),
    {
      group: 'clients',
      cases: Object.keys(cdpClients).flatMap((client) => workflows.map((workflow) => `${client} ${workflow}`)),
    },
    ...world.episodes.map(({ id }): Part => ({ group: 'episodes', variant: id, cases: [id], runs: episodeRuns })),
    ...crawl.pools.flatMap((width) =>
      [false, true].map((processPerWorker): Part => {
        const variant = `${width} ${processPerWorker ? 'process' : 'page'}${width === 1 ? '' : processPerWorker ? 'es' : 's'}`
        return { group: 'crawl', variant, cases: [variant], runs: crawl.pages, width, processPerWorker }
      }),
    ),
    { group: 'sites', cases: sites },
  ]
}

function cellOf({ variant = '', ...part }: Part, { id: browser, cdp, remote }: BrowserProbe): EngineCell {
  let unable: string | null = null
  if (part.group === 'clients' && !cdp) unable = 'it does not speak CDP'
  if (part.processPerWorker && remote) unable = 'it runs elsewhere, so its processes are not ours to start'
  const id = [part.group, variant, browser].filter(Boolean).join('|')
  return { id, browser, variant, runs: 1, repeats: 1, width: 1, processPerWorker: false, unable, ...part }
}

function expectedOn(world: EnginesWorld, { crawl }: Profile): EnginesPlan['expected'] {
  return Object.fromEntries([
    ...world.cases.map(({ id, expected }) => [id, expected]),
    ...Object.entries(workflowsOn(world)).map(([id, { expected }]) => [id, expected]),
    ...world.episodes.map(({ id, steps }) => [id, steps.map(({ expected }) => expected)]),
    ...world.books
      .slice(0, crawl.pages)
      .map((book) => [`book ${book.id}`, { title: book.title, price: priceOf(book), upcs: [book.upc] }]),
  ])
}
