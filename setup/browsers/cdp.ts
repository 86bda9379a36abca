import type { Scope } from '../process/scope.ts'
import type { Browser, CdpCommand, CdpEndpoint, RunningBrowser } from './browser.ts'
import { type CdpServer, resolveEndpoint, serveCdp } from './cdp-server.ts'
import { playwrightConnector } from './playwright.ts'
import { puppeteerConnector } from './puppeteer.ts'

export interface CdpOptions {
  client?: 'playwright' | 'puppeteer'
  /** For an engine that holds one page for each connection. */
  connectionPerPage?: boolean
}

/** Any browser that speaks CDP: a program that we start, or an endpoint that is already there. */
export async function cdpBrowser(source: (CdpCommand | CdpEndpoint) & CdpOptions): Promise<Browser> {
  const { client = 'puppeteer', connectionPerPage = false } = source
  const connect = await (client === 'playwright' ? playwrightConnector() : puppeteerConnector())
  const serve = (scope: Scope): Promise<CdpServer> =>
    'url' in source ? resolveEndpoint(source) : serveCdp(source, scope)
  return {
    client,
    executable: 'url' in source ? null : source.command,
    hasWindow: false,
    hasEvents: true,
    serveCdp: serve,
    cdpCommand: 'url' in source ? undefined : () => source,
    async launch(scope) {
      const server = await serve(scope)
      const browser = connectionPerPage ? reconnecting(() => connect(server)) : await connect(server)
      return { ...browser, close: () => browser.close().finally(() => server.stop?.()) }
    },
  }
}

function reconnecting(connect: () => Promise<RunningBrowser>): RunningBrowser {
  return {
    async version() {
      const browser = await connect()
      return browser.version().finally(() => browser.close())
    },
    async newPage(options) {
      const browser = await connect()
      const page = await browser.newPage(options).catch(async (error: unknown) => {
        await browser.close()
        throw error
      })
      return { ...page, close: () => page.close().finally(() => browser.close()) }
    },
    close: async () => {},
  }
}
