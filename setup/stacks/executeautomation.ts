import { VIEWPORT } from '../base/limits.ts'
import type { StackDefinition } from './stack.ts'

/** ExecuteAutomation's server for Playwright. */
export const executeautomation: StackDefinition = {
  id: 'executeautomation',
  package: '@executeautomation/playwright-mcp-server@1.0.12',
  launch: ({ bin, chromium }) => ({
    command: process.execPath,
    args: [bin],
    env: { CHROME_EXECUTABLE_PATH: chromium },
    fixedArgs: { playwright_navigate: { browserType: 'chromium', headless: true, ...VIEWPORT } },
  }),
}
