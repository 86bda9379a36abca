import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { type NpmPack, type Pack, versionsIn } from '../../fixtures/packs/pack.ts'
import type { Task } from '../../fixtures/tasks/task.ts'
import { sha256 } from '../base/hash.ts'
import { messageOf, UsageError } from '../base/usage-error.ts'
import { type CacheOptions, npmInstall } from './npm-package.ts'
import { installWheel } from './wheel.ts'

/** Installs the packs of these tasks, and gives the version of each package as `pack:package`. */
export async function installPacksOf(tasks: Task[], options: CacheOptions): Promise<Record<string, string>> {
  const versions: Record<string, string> = {}
  for (const pack of new Set(tasks.flatMap(({ pack }) => pack ?? []))) {
    await installPack(pack, options)
    for (const [name, version] of Object.entries(versionsIn(pack))) versions[`${pack.id}:${name}`] = version
  }
  return versions
}

/** Installs a pack into the cache unless it is there, and gives its folder. */
export async function installPack(pack: Pack, options: CacheOptions): Promise<string> {
  try {
    if ('wheel' in pack) return await installWheel(pack.wheel, options)
    const folder = await installFromNpm(pack, options)
    await pack.prepare?.(folder)
    return folder
  } catch (error) {
    const fix = 'Put that right, or leave its tasks out with --tasks.'
    throw new UsageError(`The pack ${pack.id} could not be installed: ${messageOf(error)}. ${fix}`)
  }
}

async function installFromNpm({ id, npm, asOf }: NpmPack, { cacheDir, cwd }: CacheOptions): Promise<string> {
  const specs = Object.entries(npm)
    .map(([name, version]) => `${name}@${version}`)
    .sort()
  const packs = join(cacheDir, 'packs')
  const folder = join(packs, `${id}-${sha256([...specs, asOf].join()).slice(0, 12)}`)
  if (existsSync(folder)) return folder

  console.error(`Installing the pack ${id} from npm into ${cacheDir}…`)
  mkdirSync(packs, { recursive: true })
  const staging = mkdtempSync(join(packs, 'staging-'))
  try {
    // With no peers but those that the pack names, nothing unpinned is chosen at the top.
    await npmInstall(staging, specs, cwd, 1, [`--before=${asOf}T23:59:59Z`, '--legacy-peer-deps'])
    if (!existsSync(folder)) renameSync(staging, folder)
    return folder
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
}
