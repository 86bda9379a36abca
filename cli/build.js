// Node does not run TypeScript under node_modules, so the package ships as JavaScript in dist/.
import { execFileSync } from 'node:child_process'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'

const SOURCE_FOLDERS = ['bench', 'fixtures', 'reporters', 'setup', 'specs']

rmSync('dist', { recursive: true, force: true })
execFileSync('node_modules/.bin/tsc', ['--noCheck'], { stdio: 'inherit' })
// An asset x.js must not replace what was compiled from an x.ts beside it.
const assets = { recursive: true, force: false, errorOnExist: true, filter: (path) => !path.endsWith('.ts') }
for (const folder of SOURCE_FOLDERS) {
  cpSync(folder, `dist/${folder}`, assets)
}

const { version } = JSON.parse(readFileSync('package.json', 'utf8'))
writeFileSync('dist/build.json', JSON.stringify({ version, revision: revision() }))

function revision() {
  try {
    const options = { encoding: 'utf8', stdio: 'pipe' }
    return execFileSync('git', ['describe', '--always', '--dirty', '--abbrev=40', '--exclude=*'], options).trim()
  } catch {
    return null
  }
}
