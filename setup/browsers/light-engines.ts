import { namedProgram } from '../process/chromium.ts'
import { LIGHTPANDA_ENV, LIGHTPANDA_WHEEL } from '../process/lightpanda.ts'
import type { CacheOptions } from '../process/npm-package.ts'
import { runProgram } from '../process/run.ts'
import { unpackWheel } from '../process/wheel.ts'
import type { BrowserFactory } from './browser.ts'
import { cdpBrowser } from './cdp.ts'

export type EngineOptions = CacheOptions & Record<'lightpandaBin' | 'moliBin' | 'obscuraBin', string | undefined>

const LOOPBACK = ['--host', '127.0.0.1', '--port', '{port}']

// The flags of Moli and Obscura are from public projects that use them. Neither has been run.

/** Without these Moli lays nothing out and loads no images, and so does less than the other arms. */
export const MOLI_FLAGS = ['--layout', '--resource']

/** Obscura's way to open local pages, which ours are. */
export const OBSCURA_FLAGS = ['--allow-private-network']

export const lightpanda: BrowserFactory<EngineOptions> = (options) => ({
  id: 'lightpanda',
  configured: options.lightpandaBin !== undefined,
  async install(extraArgs = []) {
    const { command, version, flags } = await findLightpanda(options, 'serve')
    const args = ['serve', ...LOOPBACK, ...flags, ...extraArgs]
    return { ...(await cdpBrowser({ command, args, env: LIGHTPANDA_ENV, connectionPerPage: true })), version }
  },
})

export const moli: BrowserFactory<EngineOptions> = ({ moliBin, cwd }) => ({
  id: 'moli',
  configured: moliBin !== undefined,
  install: async (extraArgs = []) =>
    cdpBrowser({
      command: engineBin('MOLI_BIN', moliBin, cwd),
      args: ['serve', ...LOOPBACK, ...MOLI_FLAGS, ...extraArgs],
    }),
})

export const obscura: BrowserFactory<EngineOptions> = ({ obscuraBin, cwd }) => ({
  id: 'obscura',
  configured: obscuraBin !== undefined,
  install: async (extraArgs = []) =>
    cdpBrowser({
      command: engineBin('OBSCURA_BIN', obscuraBin, cwd),
      args: ['serve', '--port', '{port}', ...OBSCURA_FLAGS, ...extraArgs],
    }),
})

export function engineBin(setting: string, bin: string | undefined, cwd: string): string {
  if (!bin) throw new Error(`${setting} is not set`)
  return namedProgram(setting, bin, cwd)
}

/**
 * By default Lightpanda loads no frames, images, style sheets or workers, and holds 16 pages at most. It would fail cases
 * that it can pass, so it gets those of the flags that its release knows. Over CDP it gives Chrome's version for its own.
 */
export async function findLightpanda(
  options: EngineOptions,
  mode: 'serve' | 'fetch',
): Promise<{ command: string; version: string | undefined; flags: string[] }> {
  const { lightpandaBin, cwd } = options
  const command = lightpandaBin
    ? namedProgram('LIGHTPANDA_BIN', lightpandaBin, cwd)
    : await unpackWheel(LIGHTPANDA_WHEEL, options)
  const ask = (...args: string[]): Promise<string> =>
    runProgram(command, args, { cwd, env: LIGHTPANDA_ENV, timeoutMs: 10_000 }).catch(() => '')
  const [help, version] = await Promise.all([ask('help', mode), ask('version')])
  const flags = [
    ...['iframe', 'image', 'stylesheet', 'worker'].map((resource) => ['--load-resources', resource]),
    ['--cdp-max-connections', '1000'],
  ]
  return {
    command,
    version: version.trim() || undefined,
    flags: flags.filter(([flag = '']) => help.includes(flag)).flat(),
  }
}
