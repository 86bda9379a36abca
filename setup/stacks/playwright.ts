import { hasSandbox } from '../process/sandbox.ts'
import { VIEWPORT } from '../base/limits.ts'
import type { StackFactory } from './stack.ts'

/** Playwright MCP. */
export const playwright: StackFactory<{ playwrightMcpSpec: string }> = (settings) => ({
  id: 'playwright',
  package: settings.playwrightMcpSpec,
  takes: { cdp: true, login: true },
  launch: ({ bin, chromium, dir, cdp, storageState }) => ({
    command: process.execPath,
    args: [
      bin,
      '--headless',
      '--isolated',
      cdp ? `--cdp-endpoint=${cdp}` : `--executable-path=${chromium}`,
      `--viewport-size=${VIEWPORT.width}x${VIEWPORT.height}`,
      `--output-dir=${dir}`,
      ...(storageState ? [`--storage-state=${storageState}`] : []),
      ...(hasSandbox() ? [] : ['--no-sandbox']),
    ],
  }),
})
