import { machineFlags } from '../process/sandbox.ts'
import { VIEWPORT } from '../base/limits.ts'
import { profileFor } from './saved-login.ts'
import type { LaunchContext, StackFactory } from './stack.ts'

/** Chrome DevTools MCP. */
export const chromeDevtools: StackFactory<{ chromeDevtoolsMcpSpec: string }> = (settings) => ({
  id: 'chrome-devtools',
  package: settings.chromeDevtoolsMcpSpec,
  takes: { cdp: true, login: true },
  launch: async (context) => ({
    command: process.execPath,
    args: [
      context.bin,
      ...(await browserFlags(context)),
      `--viewport=${VIEWPORT.width}x${VIEWPORT.height}`,
      '--no-usage-statistics',
      '--no-performance-crux',
    ],
    env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1', CHROME_DEVTOOLS_MCP_NO_CONFIG_DISCOVERY: '1' },
  }),
})

async function browserFlags(context: LaunchContext): Promise<string[]> {
  const { chromium, cdp, storageState } = context
  const profile = storageState && (await profileFor(context))
  if (cdp) return [`${cdp.startsWith('ws') ? '--wsEndpoint' : '--browserUrl'}=${cdp}`]
  return [
    '--headless',
    profile ? `--userDataDir=${profile}` : '--isolated',
    `--executablePath=${chromium}`,
    ...machineFlags().map((flag) => `--chromeArg=${flag}`),
  ]
}
