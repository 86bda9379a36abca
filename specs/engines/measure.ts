import { enginesWorld } from '../../fixtures/sites/engines/world.ts'
import type { Settings } from '../../setup/config/load.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import type { EvidenceFiles } from '../../setup/evidence/cell-folder.ts'
import type { EngineCell, EnginesPlan } from './plan-schema.ts'
import { withScope } from '../../setup/process/scope.ts'
import { withFixtureServer } from '../../setup/config/fixture-server.ts'
import { browserNamed } from './browsers.ts'
import { throughClients } from './groups/clients.ts'
import { solveComponents } from './groups/components.ts'
import { crawlAmiibo, crawlBooks } from './groups/crawl.ts'
import { interact } from './groups/interaction.ts'
import { startUp } from './groups/startup.ts'
import { playEpisodes } from './groups/episodes.ts'
import { loadSites } from './groups/sites.ts'
import { onFreshPages, onOnePage } from './groups/synthetic.ts'
import { withMemoryWatch } from './memory-watch.ts'
import { noWork, Workbench } from './workbench.ts'

const GROUPS: Record<EngineCell['group'], typeof loadSites> = {
  synthetic: onFreshPages,
  session: onOnePage,
  matrix: onFreshPages,
  clients: throughClients,
  episodes: playEpisodes,
  crawl: crawlBooks,
  sites: loadSites,
  interaction: interact,
  components: solveComponents,
  amiibo: crawlAmiibo,
  startup: startUp,
}

/** Runs one cell on a browser of its own. `wanted` picks from a site list. */
export async function measureCell(
  { cell, plan, wanted }: { cell: EngineCell; plan: EnginesPlan; wanted: (site: string) => boolean },
  settings: Settings,
  interrupt: AbortSignal,
): Promise<EvidenceFiles> {
  const browser = await browserNamed(cell.browser, settings).install()
  const world = enginesWorld(plan.seed)
  return withFixtureServer(settings, (server) =>
    withScope((scope) =>
      withMemoryWatch(async (full) => {
        const site = server.mount('engines')
        world.serve(site)
        // A browser that fills the machine with one page has itself to blame.
        const signal = AbortSignal.any(cell.width > 1 ? [interrupt, full] : [interrupt])
        const bench = new Workbench({ cell, plan, world, server, site, browser, scope, settings, signal })
        try {
          if (!cell.unable) await GROUPS[cell.group](bench, wanted)
        } catch (error) {
          bench.work.error = messageOf(error).slice(0, 500)
        }
        // Copied now, as closing the browser fails whatever another worker still has in hand.
        const work = signal.aborted ? { ...noWork(), misfit: messageOf(signal.reason) } : structuredClone(bench.work)
        const files = { 'work.json': work, ...bench.files }
        // The processes are ended first, as Firefox would spend a second saving a profile that is thrown away.
        await scope.close()
        await bench.close()
        return files
      }),
    ),
  )
}
