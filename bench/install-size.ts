import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { z } from 'zod'
import type { CellOf } from './plan-schema.ts'
import { installPackage } from '../setup/process/npm-package.ts'
import { plannedDefinition } from '../setup/config/planned-stacks.ts'
import type { Rig } from './rig.ts'

const names = z.record(z.string(), z.string()).default({})
const manifestSchema = z.object({ dependencies: names, optionalDependencies: names })

/** A stack's npm package, or the library that drives a browser. Null for a stack that does not come from npm. */
export async function packageBytesOf({ unit, arm }: CellOf<'footprint'>, rig: Rig): Promise<number | null> {
  if (unit !== 'stack') return packageBytes(findPackage((await rig.browser(arm)).client, import.meta.dirname))
  const spec = plannedDefinition(arm, rig.settings).package
  return spec ? packageBytes((await installPackage(spec, rig.settings)).dir) : null
}

/** The files of a package and of all that it depends on, each counted once. */
export function packageBytes(dir: string | undefined): number | null {
  if (!dir) return null
  const packages = new Set([dir])
  let bytes = 0
  for (const folder of packages) {
    const manifest = manifestSchema.parse(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')))
    for (const name of Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })) {
      const found = findPackage(name, folder)
      if (found) packages.add(found)
    }
    bytes += folderBytes(folder)
  }
  return bytes
}

/** Asked of the running processes, since a browser's command is often a script that starts the real one. Linux only. */
export function programBytes(pids: number[]): number | null {
  const sizes = new Map<string, number>()
  for (const pid of pids) {
    try {
      const { dev, ino, size } = statSync(`/proc/${pid}/exe`)
      sizes.set(`${dev} ${ino}`, size)
    } catch {
      // It has ended, or it is a sandboxed child, which runs its parent's program.
    }
  }
  return sizes.size > 0 ? [...sizes.values()].reduce((sum, size) => sum + size) : null
}

function findPackage(name: string, from: string): string | undefined {
  const folders = createRequire(join(from, 'package.json')).resolve.paths(name) ?? []
  return folders.map((folder) => join(folder, name)).find((folder) => existsSync(join(folder, 'package.json')))
}

function folderBytes(folder: string): number {
  return readdirSync(folder, { withFileTypes: true }).reduce((sum, entry) => {
    const path = join(folder, entry.name)
    if (entry.isDirectory()) return entry.name === 'node_modules' ? sum : sum + folderBytes(path)
    return entry.isFile() ? sum + statSync(path).size : sum
  }, 0)
}
