import { spawn, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { constants, homedir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

const VERSION = '24.20.0'

export function isSupported(version) {
  const [major, minor] = version.split('.').map(Number)
  return major > 22 || (major === 22 && minor >= 18)
}

export function refuseWindows() {
  if (process.platform !== 'win32') return
  console.error(
    'wirebench does not run on Windows itself. Run it in WSL ("wsl --install"), or in its Docker image (docs/machines.md).',
  )
  process.exit(2)
}

/** Starts this same command again on a supported Node, and ends as it ends. */
export async function runOnSupportedNode() {
  const own = fileURLToPath(new URL('../node_modules/node/bin/node', import.meta.url))
  const node = existsSync(own) ? own : fetchNode()
  const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH }
  const child = spawn(node, process.argv.slice(1), { stdio: 'inherit', env })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal))
  process.exitCode = await new Promise((done) => {
    child.on('exit', (code, signal) => done(code ?? 128 + constants.signals[signal]))
  })
}

export function cacheFolder() {
  const { WIREBENCH_CACHE_DIR, XDG_CACHE_HOME } = process.env
  return resolve(WIREBENCH_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'wirebench'))
}

function fetchNode() {
  const cache = cacheFolder()
  const name = `${process.platform === 'darwin' && process.arch === 'arm64' ? 'node-bin' : 'node'}-${process.platform}-${process.arch}`
  const folder = join(cache, `node-${VERSION}`)
  const node = join(folder, 'node_modules', name, 'bin', 'node')
  if (existsSync(node)) return node

  console.error(
    `wirebench needs Node 22.18 or later, and this is ${process.version}. Fetching Node ${VERSION} into ${cache}…`,
  )
  mkdirSync(cache, { recursive: true })
  const staging = mkdtempSync(join(cache, 'staging-'))
  const args = ['install', '--prefix', staging, '--ignore-scripts', '--no-audit', '--no-fund', `${name}@${VERSION}`]
  const { status } = spawnSync('npm', args, { stdio: ['ignore', 'ignore', 'inherit'] })
  if (status === 0 && !existsSync(folder)) renameSync(staging, folder)
  rmSync(staging, { recursive: true, force: true })
  if (existsSync(node)) return node
  console.error(`Could not fetch ${name}@${VERSION} from npm. Install Node 22.18 or later, and run the command again.`)
  process.exit(2)
}
