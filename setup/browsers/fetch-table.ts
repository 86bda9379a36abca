import { browserVersion, type ChromiumOptions, ensureChromium } from '../process/chromium.ts'
import { LIGHTPANDA_ENV } from '../process/lightpanda.ts'
import { runProgram } from '../process/run.ts'
import { headlessFlags } from './binary.ts'
import type { BrowserDefinition } from './browser.ts'
import { fetchBrowser } from './fetch-command.ts'
import { engineBin, type EngineOptions, findLightpanda, MOLI_FLAGS, OBSCURA_FLAGS } from './light-engines.ts'

/** Each is told to wait until the page has gone quiet, as it would otherwise print before the page's scripts have their data. */
export function builtInFetchCommands(options: ChromiumOptions & EngineOptions): BrowserDefinition[] {
  const { cwd, moliBin, obscuraBin } = options
  const fromBin = (id: string, setting: string, bin: string | undefined, flags: string[]): BrowserDefinition => ({
    id,
    async install() {
      const command = engineBin(setting, bin, cwd)
      const said = await runProgram(command, ['--version'], { cwd, env: {}, timeoutMs: 10_000 }).catch(() => '')
      const version = /\d+(\.\d+)+/.exec(said)?.[0] ?? null
      return fetchBrowser({ command, version, args: () => ['fetch', '--dump', 'html', ...flags, '{url}'] })
    },
  })
  return [
    {
      id: 'chromium-fetch',
      async install() {
        const command = await ensureChromium(options)
        const flags = ['--dump-dom', '--virtual-time-budget=5000', '{url}']
        const version = await browserVersion(command)
        return fetchBrowser({ command, version, args: (scope) => [...headlessFlags(scope), ...flags] })
      },
    },
    {
      id: 'lightpanda-fetch',
      async install() {
        const { command, version = null, flags } = await findLightpanda(options, 'fetch')
        const args = ['fetch', '--dump', 'html', '--wait-until', 'done', ...flags, '{url}']
        return fetchBrowser({ command, version, env: LIGHTPANDA_ENV, args: () => args })
      },
    },
    fromBin('moli-fetch', 'MOLI_BIN', moliBin, ['--wait-until', 'done', ...MOLI_FLAGS]),
    fromBin('obscura-fetch', 'OBSCURA_BIN', obscuraBin, ['--wait-until', 'networkidle0', '--quiet', ...OBSCURA_FLAGS]),
  ]
}
