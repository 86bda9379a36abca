import { drivenFlags, ensureChromedriver } from './chromedriver.ts'
import type { StackDefinition } from './stack.ts'

/**
 * A server for Selenium. It needs `chromedriver`, beside Chromium or on the `PATH`, which is installed for root on
 * Debian.
 */
export const selenium: StackDefinition = {
  id: 'selenium',
  package: '@angiejones/mcp-selenium@0.2.3',
  prepare: ensureChromedriver,
  launch: ({ bin, chromium }) => ({
    command: process.execPath,
    args: [bin],
    env: {
      SE_BROWSER_PATH: chromium,
      SE_CHROMEDRIVER: ensureChromedriver(chromium),
      SE_OFFLINE: 'true',
      SE_AVOID_STATS: 'true',
    },
    firstCalls: [{ tool: 'start_browser' }],
    // A model may start a browser of its own all the same.
    fixedArgs: { start_browser: { browser: 'chrome', options: { headless: true, arguments: drivenFlags() } } },
  }),
}
