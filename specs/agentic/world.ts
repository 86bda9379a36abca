import type { Pack } from '../../fixtures/packs/pack.ts'
import type { Site } from '../../fixtures/site.ts'
import type { World } from '../../fixtures/tasks/task.ts'
import type { CacheOptions } from '../../setup/process/npm-package.ts'
import { installPack } from '../../setup/process/pack.ts'
import { withScope } from '../../setup/process/scope.ts'

/** Has the site serve the world while `work` runs, which is told the folders that hold the world's truth. */
export async function withWorld<Value>(
  { world, site, pack }: { world?: World; site?: Site; pack?: Pack },
  options: CacheOptions,
  work: (folders: string[]) => Promise<Value>,
): Promise<Value> {
  if (!world || !site) return work([])
  const folder = pack && (await installPack(pack, options))
  if (folder) await world.start?.(site, folder)
  world.serve?.(site)
  if (!folder || !world.launch) return work([])
  // A scope of its own, so that the program outlives the stack and is no part of its footprint.
  return withScope(async (host) => {
    const finish = await world.launch?.(site, folder, host)
    const value = await work([host.dir])
    await finish?.()
    return value
  })
}
