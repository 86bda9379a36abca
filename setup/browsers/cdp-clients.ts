import type { CdpEndpoint } from './browser.ts'
import { openBarePage } from './bare-page.ts'

/** One page through one client, using that client's own way to do each thing. */
export interface ClientPage {
  goto(url: string): Promise<unknown>
  evaluate(expression: string): Promise<unknown>
  /** With real input events. */
  type(selector: string, text: string): Promise<unknown>
  click(selector: string): Promise<unknown>
  screenshot(): Promise<Uint8Array>
  close(): Promise<void>
}

export const cdpClients: Record<string, (endpoint: CdpEndpoint) => Promise<ClientPage>> = {
  'raw-cdp': openBarePage,
  playwright,
  puppeteer,
}

async function playwright({ url, headers }: CdpEndpoint): Promise<ClientPage> {
  const browser = await (await import('playwright')).chromium.connectOverCDP(url, { headers })
  const page = await browser.newPage()
  return {
    goto: (address) => page.goto(address),
    evaluate: (expression) => page.evaluate(expression),
    type: (selector, text) => page.locator(selector).pressSequentially(text),
    click: (selector) => page.locator(selector).click(),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  }
}

async function puppeteer({ url, headers }: CdpEndpoint): Promise<ClientPage> {
  const browser = await (await import('puppeteer')).connect({ browserWSEndpoint: url, headers })
  const page = await (await browser.createBrowserContext()).newPage()
  return {
    goto: (address) => page.goto(address),
    evaluate: (expression) => page.evaluate(expression),
    type: (selector, text) => page.type(selector, text),
    click: (selector) => page.click(selector),
    screenshot: () => page.screenshot(),
    close: () =>
      page
        .browserContext()
        .close()
        .finally(() => browser.disconnect()),
  }
}
