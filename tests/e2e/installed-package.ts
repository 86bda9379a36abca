import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execa } from 'execa'
import { ROOT } from '../support/user-folder.ts'

export const KIOSK = join(import.meta.dirname, 'data/kiosk-server.mjs')
export const RELEASED_CONFIG = join(ROOT, 'tests/compatibility/configs/data/0.1.0.config.ts')
export const COMMAND = 'node_modules/wirebench/cli/wirebench.js'

/** No registry can be reached here, so the tarball is unpacked beside links to its declared dependencies, and to no others. */
export async function installPackage(workspace) {
  await execa('npm', ['pack', '--pack-destination', workspace.root], { cwd: ROOT })
  const tarball = readdirSync(workspace.root).find((name) => name.endsWith('.tgz'))
  mkdirSync(workspace.path('node_modules/wirebench'), { recursive: true })
  await execa('tar', ['-xzf', join(workspace.root, tarball), '--strip-components=1'], {
    cwd: workspace.path('node_modules/wirebench'),
  })
  for (const name of Object.keys(workspace.json('node_modules/wirebench/package.json').dependencies)) {
    mkdirSync(dirname(workspace.path(`node_modules/${name}`)), { recursive: true })
    symlinkSync(join(ROOT, 'node_modules', name), workspace.path(`node_modules/${name}`))
  }
}
