import type { Browser as PuppeteerBrowser, PuppeteerNode } from 'puppeteer'
import { VIEWPORT } from '../base/limits.ts'
import { messageOf } from '../base/usage-error.ts'
import type { Scope } from '../process/scope.ts'
import { type Binary, chromiumOverCdp, newProfile, sharedLaunchOptions } from './binary.ts'
import {
  type Browser,
  type CdpEndpoint,
  NAVIGATION_TIMEOUT_MS,
  type BrowserPage,
  type LaunchOptions,
  type PageOptions,
  type RunningBrowser,
} from './browser.ts'
import { warmProfile } from './firefox-cache.ts'

/** `library` takes the place of Puppeteer itself, for one that plugins have wrapped. */
export async function drivenByPuppeteer(binary: Binary, library?: Pick<PuppeteerNode, 'launch'>): Promise<Browser> {
  const puppeteer = library ?? (await import('puppeteer')).default
  const isFirefox = binary.kind === 'firefox'
  const start = async (scope: Scope, options: LaunchOptions, userDataDir?: string): Promise<RunningBrowser> => {
    const browser = await puppeteer.launch({
      ...sharedLaunchOptions(binary, scope, options),
      // Firefox takes no flag that it does not know, so its profile is what names the scope.
      ...(isFirefox && { browser: 'firefox', userDataDir }),
      headless: !options.headful,
      defaultViewport: null,
    })
    return running(browser, () => browser.close())
  }
  const startAndClose = async (scope: Scope, profile: string): Promise<void> =>
    (await start(scope, {}, profile)).close()
  return {
    client: 'puppeteer',
    executable: binary.path,
    hasWindow: true,
    hasEvents: true,
    async launch(scope, options = {}) {
      if (!isFirefox) return start(scope, options)
      const profile = options.untimed ? await warmProfile(binary.path, scope, startAndClose) : newProfile(scope)
      return start(scope, options, profile)
    },
    ...(!isFirefox && chromiumOverCdp(binary)),
  }
}

export async function puppeteerConnector(): Promise<(endpoint: CdpEndpoint) => Promise<RunningBrowser>> {
  const { connect } = await import('puppeteer')
  return async ({ url, headers }) => {
    const browser = await connect({ browserWSEndpoint: url, headers, defaultViewport: null })
    return running(browser, () => browser.disconnect())
  }
}

function running(browser: PuppeteerBrowser, close: () => Promise<void>): RunningBrowser {
  return {
    version: async () => /\d+(\.\d+)+/.exec(await browser.version())?.[0] ?? null,
    newPage: (options = {}) => newPage(browser, options),
    close,
  }
}

async function newPage(browser: PuppeteerBrowser, { viewport = VIEWPORT, onEvent }: PageOptions): Promise<BrowserPage> {
  const context = await browser.createBrowserContext()
  const page = await context.newPage()
  await page.setViewport(viewport)
  if (onEvent) {
    page.on('load', () => onEvent({ type: 'load' }))
    page.on('console', (message) => onEvent({ type: 'console', level: message.type(), text: message.text() }))
    page.on('pageerror', (error) => onEvent({ type: 'exception', text: messageOf(error) }))
    page.on('requestfailed', (request) =>
      onEvent({ type: 'request_failed', url: request.url(), text: request.failure()?.errorText ?? '' }),
    )
  }
  return {
    async goto(url, { waitUntil = 'load', timeoutMs = NAVIGATION_TIMEOUT_MS } = {}) {
      const event = waitUntil === 'networkidle' ? 'networkidle0' : waitUntil
      const response = await page.goto(url, { waitUntil: event, timeout: timeoutMs })
      return { status: response?.status() ?? null }
    },
    evaluate: (expression) => page.evaluate(expression),
    text: async () => String(await page.evaluate('document.body?.innerText ?? ""')),
    screenshot: ({ fullPage = false } = {}) => page.screenshot({ fullPage }),
    close: () => context.close(),
  }
}
