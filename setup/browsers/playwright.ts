import type { Browser as PlaywrightBrowser, BrowserType } from 'playwright'
import { VIEWPORT } from '../base/limits.ts'
import { type Binary, chromiumOverCdp, sharedLaunchOptions } from './binary.ts'
import {
  type Browser,
  type CdpEndpoint,
  NAVIGATION_TIMEOUT_MS,
  type BrowserPage,
  type PageOptions,
  type RunningBrowser,
} from './browser.ts'
import { hasSandbox } from '../process/sandbox.ts'

/** `library` takes the place of Playwright's own `chromium`, for one that plugins have wrapped. */
export async function drivenByPlaywright(binary: Binary, library?: Pick<BrowserType, 'launch'>): Promise<Browser> {
  const chromium = library ?? (await import('playwright')).chromium
  return {
    client: 'playwright',
    executable: binary.path,
    hasWindow: binary.kind !== 'headless-shell',
    hasEvents: true,
    async launch(scope, options = {}) {
      const shared = sharedLaunchOptions(binary, scope, options)
      // Playwright alone turns the sandbox off by default, which would spare it work that Puppeteer does.
      return running(await chromium.launch({ ...shared, headless: !options.headful, chromiumSandbox: hasSandbox() }))
    },
    ...chromiumOverCdp(binary),
  }
}

export async function playwrightConnector(): Promise<(endpoint: CdpEndpoint) => Promise<RunningBrowser>> {
  const { chromium } = await import('playwright')
  return async ({ url, headers }) => running(await chromium.connectOverCDP(url, { headers }))
}

function running(browser: PlaywrightBrowser): RunningBrowser {
  return {
    version: async () => browser.version(),
    newPage: (options = {}) => newPage(browser, options),
    close: () => browser.close(),
  }
}

async function newPage(
  browser: PlaywrightBrowser,
  { viewport = VIEWPORT, onEvent }: PageOptions,
): Promise<BrowserPage> {
  const context = await browser.newContext({ viewport })
  const page = await context.newPage()
  if (onEvent) {
    page.on('load', () => onEvent({ type: 'load' }))
    page.on('console', (message) => onEvent({ type: 'console', level: message.type(), text: message.text() }))
    page.on('pageerror', ({ message }) => onEvent({ type: 'exception', text: message }))
    page.on('requestfailed', (request) =>
      onEvent({ type: 'request_failed', url: request.url(), text: request.failure()?.errorText ?? '' }),
    )
  }
  return {
    async goto(url, { waitUntil = 'load', timeoutMs = NAVIGATION_TIMEOUT_MS } = {}) {
      const response = await page.goto(url, { waitUntil, timeout: timeoutMs })
      return { status: response?.status() ?? null }
    },
    evaluate: (expression) => page.evaluate(expression),
    text: () => page.evaluate<string>('document.body?.innerText ?? ""'),
    screenshot: ({ fullPage = false } = {}) => page.screenshot({ fullPage }),
    close: () => context.close(),
  }
}
