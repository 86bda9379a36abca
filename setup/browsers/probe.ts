import { createRequire } from 'node:module'
import { z } from 'zod'
import { messageOf, UsageError } from '../base/usage-error.ts'
import { deadlineIn } from '../base/clock.ts'
import type { Secrets } from '../base/secrets.ts'
import type { BrowserDefinition, LaunchOptions } from './browser.ts'
import { withBrowser } from './use.ts'

export const browserProbeSchema = z.object({
  id: z.string(),
  version: z.string().nullable(),
  skipped: z.boolean(),
  reason: z.string().nullable(),
  configured: z.boolean().describe('The user set it up or named it, so a run that skips it is not valid'),
  client: z.enum(['playwright', 'puppeteer', 'rest', 'fetch']).nullable(),
  client_version: z.string().nullable(),
  remote: z.boolean().nullable().describe('It was already running elsewhere'),
  cdp: z.boolean().nullable(),
  profiles: z.array(z.string()),
})

export type BrowserProbe = z.infer<typeof browserProbeSchema>

/** Installs a browser and opens a page in it. One that cannot do that is skipped, with the reason. */
export async function probeBrowser(
  definition: BrowserDefinition,
  settings: { probeTimeout: number; secrets: Secrets },
  options: LaunchOptions = {},
): Promise<BrowserProbe> {
  const known = { id: definition.id, configured: definition.configured ?? false }
  try {
    const browser = await definition.install()
    const { client, executable, profiles = [] } = browser
    if (options.headful && !browser.hasWindow)
      throw new Error('it cannot be asked for a window, and this run is headful')
    const signal = deadlineIn(settings.probeTimeout)
    const version = await withBrowser(browser, { ...options, signal }, async (running) => {
      await (await running.newPage()).close()
      return browser.version ?? running.version()
    }).catch((error: unknown) => {
      throw signal.aborted
        ? new Error(`it opened no page within ${settings.probeTimeout} s (WIREBENCH_PROBE_TIMEOUT)`)
        : error
    })
    const client_version = client === 'rest' || client === 'fetch' ? null : libraryVersion(client)
    const traits = { client, client_version, remote: executable === null, cdp: Boolean(browser.serveCdp), profiles }
    return { ...known, version, skipped: false, reason: null, ...traits }
  } catch (error) {
    if (error instanceof UsageError) throw error
    const reason = settings.secrets.redact(messageOf(error)).slice(0, 400)
    const traits = { client: null, client_version: null, remote: null, cdp: null, profiles: [] }
    return { ...known, version: null, skipped: true, reason, ...traits }
  }
}

export function libraryVersion(name: string): string {
  return z.object({ version: z.string() }).parse(createRequire(import.meta.url)(`${name}/package.json`)).version
}
