import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { drivenFlags, ensureChromedriver } from './chromedriver.ts'
import type { StackDefinition } from './stack.ts'

/** Vibium's server. It needs `chromedriver`, as `selenium` does. */
export const vibium: StackDefinition = {
  id: 'vibium',
  package: 'vibium@26.8.21',
  prepare: ensureChromedriver,
  launch({ bin, chromium, dir }) {
    // It has no setting for a browser's path, and takes what it finds in its cache.
    const cache = join(dir, '.vibium')
    const release = join(cache, 'chrome-for-testing', 'system')
    if (mkdirSync(release, { recursive: true })) {
      symlinkSync(chromium, join(release, 'chrome'))
      symlinkSync(ensureChromedriver(chromium), join(release, 'chromedriver'))
    }
    return {
      command: process.execPath,
      args: [bin, 'mcp', '--headless'],
      env: { VIBIUM_CACHE_DIR: cache, VIBIUM_SKIP_BROWSER_DOWNLOAD: '1', VIBIUM_CHROME_ARGS: drivenFlags().join(' ') },
      fixedArgs: { browser_start: { headless: true } },
    }
  },
}
