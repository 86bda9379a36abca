import { dirname, join } from 'node:path'
import { VIEWPORT } from '../base/limits.ts'
import { hasSandbox } from '../process/sandbox.ts'
import type { StackDefinition } from './stack.ts'

/** Playwright's command line, with its makers' skill. */
export const playwrightCli: StackDefinition = {
  id: 'playwright-cli',
  kind: 'cli',
  package: '@playwright/cli@0.1.22',
  takes: { cdp: true, login: true },
  launch: ({ bin, chromium, cdp, storageState }) => ({
    command: process.execPath,
    args: [bin],
    env: {
      ...(cdp ? { PLAYWRIGHT_MCP_CDP_ENDPOINT: cdp } : { PLAYWRIGHT_MCP_EXECUTABLE_PATH: chromium }),
      ...(storageState && { PLAYWRIGHT_MCP_STORAGE_STATE: storageState }),
      ...(!hasSandbox() && { PLAYWRIGHT_MCP_SANDBOX: 'false' }),
      PLAYWRIGHT_MCP_VIEWPORT_SIZE: `${VIEWPORT.width}x${VIEWPORT.height}`,
      NO_UPDATE_NOTIFIER: '1',
    },
    cli: { name: 'playwright-cli', skill: join(dirname(bin), 'skills', 'playwright-cli'), input: [] },
  }),
}
