// Fetches all that the tests need before they start, since they may then run with no network.
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { loadSettings } from '../specs/settings.ts'

const { CHROME_BIN, WIREBENCH_CACHE_DIR, XDG_CACHE_HOME } = process.env
const settings = await loadSettings({ CHROME_BIN, WIREBENCH_CACHE_DIR, XDG_CACHE_HOME }, import.meta.dirname)

// A folder of tests states its needs in its own needs.ts.
for (const file of globSync('**/needs.ts', { cwd: import.meta.dirname }).sort()) {
  const { install } = await import(pathToFileURL(join(import.meta.dirname, file)).href)
  await install(settings)
}
