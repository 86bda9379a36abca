import { VIEWPORT } from '../base/limits.ts'
import { hasSandbox, machineFlags } from '../process/sandbox.ts'
import type { StackDefinition } from './stack.ts'

/** The MCP project's reference server for Puppeteer. */
export const puppeteer: StackDefinition = {
  id: 'puppeteer',
  package: '@modelcontextprotocol/server-puppeteer@2025.5.12',
  launch: ({ bin, chromium }) => ({
    command: process.execPath,
    args: [bin],
    env: {
      PUPPETEER_EXECUTABLE_PATH: chromium,
      PUPPETEER_LAUNCH_OPTIONS: JSON.stringify({
        headless: true,
        defaultViewport: VIEWPORT,
        args: machineFlags(),
      }),
      // It refuses --no-sandbox otherwise.
      ...(!hasSandbox() && { ALLOW_DANGEROUS: 'true' }),
    },
    // A screenshot resizes the page, by default to 800×600.
    fixedArgs: { puppeteer_screenshot: { ...VIEWPORT } },
  }),
}
