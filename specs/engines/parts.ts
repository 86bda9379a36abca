import { components } from '../../fixtures/packs/components/pack.ts'
import { startFixtureServer } from '../../fixtures/server.ts'
import { priceOf } from '../../fixtures/sites/bookshop/catalogue.ts'
import { figurinesAt, LIVE_AMIIBO } from '../../fixtures/sites/engines/figurines.ts'
import { type EnginesWorld, enginesWorld } from '../../fixtures/sites/engines/world.ts'
import { loadTask } from '../../fixtures/tasks/bank.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import { cdpClients } from '../../setup/browsers/cdp-clients.ts'
import type { BrowserProbe } from '../../setup/browsers/probe.ts'
import type { Settings } from '../../setup/config/load.ts'
import { installPack } from '../../setup/process/pack.ts'
import { workflowsOn } from './groups/clients.ts'
import { changesOf, COMPONENTS } from './groups/components.ts'
import { AMIIBO } from './groups/crawl.ts'
import { STARTUP } from './groups/startup.ts'
import { type EngineCell, type EnginesPlan, whyNeverAsked } from './plan-schema.ts'
import { type Profile, PROFILES } from './profiles.ts'

/** A cell, before it is given a browser. */
type Part = Pick<EngineCell, 'group' | 'cases'> & Partial<EngineCell> & { isLocal?: boolean }

/** Some parts, and what must be observed in them. */
interface Parts {
  parts: Part[]
  expected: EnginesPlan['expected']
}

export async function partsOf(settings: Settings, sites: string[]): Promise<Parts> {
  const { seed, groups } = settings
  const [world, profile] = [enginesWorld(seed), PROFILES[settings.profile]]
  const all = [
    ownParts(world, profile, sites),
    ...(groups.includes('components') ? [await componentParts(settings)] : []),
    ...(groups.includes('amiibo') ? [await amiiboParts(world, profile, settings)] : []),
  ]
  return {
    parts: all.flatMap(({ parts }) => parts).filter(({ group }) => groups.includes(group)),
    expected: Object.fromEntries(all.flatMap(({ expected }) => Object.entries(expected))),
  }
}

export function cellOf({ variant = '', isLocal, ...part }: Part, browser: BrowserProbe): EngineCell {
  const id = [part.group, variant, browser.id].filter(Boolean).join('|')
  const cell = { id, browser: browser.id, variant, runs: 1, repeats: 1, width: 1, processPerWorker: false, ...part }
  return { ...cell, unable: part.unable ?? whyUnable({ ...cell, isLocal }, browser) }
}

function whyUnable({ group, width = 1, processPerWorker, isLocal }: Part, browser: BrowserProbe): string | null {
  const { client, remote } = browser
  const never = whyNeverAsked(group, browser)
  if (never) return never
  if (client === 'fetch' && width > 1 && !processPerWorker) return 'a fetch command starts a process for each page'
  if (remote && processPerWorker) return 'it runs elsewhere, so its processes are not ours to start'
  return remote && isLocal ? "it runs elsewhere, and these cases need this machine's files or further ports" : null
}

function ownParts(world: EnginesWorld, { runs, matrix, episodeRuns, crawl, starts }: Profile, sites: string[]): Parts {
  const cases = world.cases.map(({ id }) => id)
  const workflows = Object.entries(workflowsOn(world))
  const interactions = (isLocal: boolean): string[] =>
    world.interactions.flatMap((each) => (Boolean(each.isLocal) === isLocal ? each.id : []))
  const parts: Part[] = [
    { group: 'synthetic', cases, runs },
    { group: 'session', cases, runs },
    ...matrix.levels.map((width): Part => ({
      group: 'matrix',
      variant: `${width} at once`,
      cases: matrix.cases ?? cases,
      width,
      runs: Math.max(matrix.runs, width),
      repeats: matrix.repeats,
    })),
    {
      group: 'clients',
      cases: Object.keys(cdpClients).flatMap((client) => workflows.map(([id]) => `${client} ${id}`)),
    },
    ...world.episodes.map(({ id }): Part => ({ group: 'episodes', variant: id, cases: [id], runs: episodeRuns })),
    ...crawls('crawl', crawl),
    { group: 'sites', cases: sites },
    { group: 'interaction', cases: interactions(false) },
    { group: 'interaction', variant: 'files and ports', cases: interactions(true), isLocal: true },
    { group: 'startup', cases: [STARTUP.case], runs: starts },
  ]
  const expected = Object.fromEntries([
    ...[...world.cases, ...world.interactions].map((each) => [each.id, each.expected]),
    ...workflows.map(([id, workflow]) => [`client ${id}`, workflow.expected]),
    ...world.episodes.map(({ id, steps }) => [id, steps.map((step) => step.expected)]),
    ...world.books
      .slice(0, crawl.pages)
      .map((book) => [`book ${book.id}`, { title: book.title, price: priceOf(book), upcs: [book.upc] }]),
  ])
  return { parts, expected }
}

/** For Amiibo, one worker is one page and one process alike. */
function crawls(group: 'crawl' | 'amiibo', { pages, pools }: Profile['crawl']): Part[] {
  return pools.flatMap((width) =>
    (width === 1 && group === 'amiibo' ? [false] : [false, true]).map((processPerWorker): Part => {
      const variant = `${width} ${processPerWorker ? 'process' : 'page'}${width === 1 ? '' : processPerWorker ? 'es' : 's'}`
      return { group, variant, cases: [variant], runs: pages, width, processPerWorker }
    }),
  )
}

async function componentParts(settings: Settings): Promise<Parts> {
  const unable = await installPack(components, settings).then(
    () => null,
    (error: unknown) => messageOf(error).replace(/\. Put that right.*/, ''),
  )
  const tasks = await Promise.all(COMPONENTS.map(loadTask))
  return {
    parts: [{ group: 'components', cases: COMPONENTS, unable }],
    expected: Object.fromEntries(tasks.map((task) => [task.id, changesOf(task, settings.seed)])),
  }
}

async function amiiboParts(world: EnginesWorld, { amiibo }: Profile, settings: Settings): Promise<Parts> {
  const local = async (): Promise<Map<string, unknown>> => {
    const server = await startFixtureServer()
    const site = server.mount('engines')
    world.serve(site)
    return figurinesAt(`${site.origin}${site.base}/amiibo/`, amiibo.pages).finally(() => server.close())
  }
  let unable: string | null = null
  const pages = settings.live
    ? await figurinesAt(LIVE_AMIIBO, amiibo.pages).catch((error: unknown) => {
        unable = `${LIVE_AMIIBO} could not be read: ${messageOf(error)}`
        return new Map<string, unknown>()
      })
    : await local()
  return {
    parts: crawls('amiibo', { ...amiibo, pages: pages.size }).map((part) => ({ ...part, unable })),
    expected: Object.fromEntries([...pages].map(([file, shown]) => [AMIIBO + file, shown])),
  }
}
