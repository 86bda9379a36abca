// Runs before any dependency exists, on whatever Node the machine has, so it is plain JavaScript.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { refuseWindows } from './supported-node.js'

refuseWindows()

const root = new URL('..', import.meta.url)
const manifest = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'))
const wanted = Object.entries({ ...manifest.dependencies, ...manifest.devDependencies })

if (!wanted.every(isInstalled) || !existsSync(new URL('node_modules/.bin/node', root))) {
  console.error('Installing dependencies (npm ci)…')
  // On an older Node, npm warns of each package that wants the newer one, which it is about to install.
  const { status } = spawnSync('npm', ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'], {
    cwd: root,
    stdio: 'inherit',
  })
  process.exitCode = status ?? 1
}

function isInstalled([name, spec]) {
  const file = new URL(`node_modules/${name}/package.json`, root)
  return existsSync(file) && spec.split('@').at(-1) === JSON.parse(readFileSync(file, 'utf8')).version
}
