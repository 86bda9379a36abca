import { createRequire } from 'node:module'
import { join } from 'node:path'
import { type CacheOptions, installPackage } from '../process/npm-package.ts'
import { poll } from '../base/poll.ts'
import type { Binary } from './binary.ts'
import { type Browser, type BrowserDefinition, NAVIGATION_TIMEOUT_MS, type BrowserPage } from './browser.ts'
import { type ChromiumOptions, ensureChromium } from '../process/chromium.ts'
import { drivenByPlaywright } from './playwright.ts'
import { drivenByPuppeteer } from './puppeteer.ts'

export const STEALTH_VERSION = '2.11.2'

const PLUGIN = 'puppeteer-extra-plugin-stealth'
const WRAPPERS = ['playwright-extra@4.3.6', 'puppeteer-extra@3.3.6']

interface Wrapper {
  addExtra<Library>(library: Library): Library & { use(plugin: unknown): void }
}

/** Playwright and Puppeteer with the stealth plugin at its defaults, on the Chromium of every other arm. */
export function stealthBrowsers(settings: ChromiumOptions & CacheOptions): BrowserDefinition[] {
  const binary = async (args: string[] = []): Promise<Binary> => ({
    kind: 'chromium',
    path: await ensureChromium(settings),
    args,
  })
  return [
    {
      id: 'playwright-stealth',
      async install(args) {
        const { chromium } = await import('playwright')
        const library = await withStealth('playwright-extra', chromium, settings)
        return awaitingDisguise(await drivenByPlaywright(await binary(args), library))
      },
    },
    {
      id: 'puppeteer-stealth',
      async install(args) {
        const { default: puppeteer } = await import('puppeteer')
        const library = await withStealth('puppeteer-extra', puppeteer, settings)
        return awaitingDisguise(await drivenByPuppeteer(await binary(args), library))
      },
    },
  ]
}

async function withStealth<Library>(wrapper: string, library: Library, settings: CacheOptions): Promise<Library> {
  const { prefix } = await installPackage(`${PLUGIN}@${STEALTH_VERSION}`, settings, { peers: WRAPPERS })
  const require = createRequire(join(prefix, 'package.json'))
  const wrapped = (require(wrapper) as Wrapper).addExtra(library)
  wrapped.use((require(PLUGIN) as () => unknown)())
  return wrapped
}

/**
 * The plugin disguises a new page in the background. A page that is used at once may be seen half disguised, and one that
 * is closed at once makes the plugin throw where nothing can catch it.
 */
function awaitingDisguise(browser: Browser): Browser {
  return {
    ...browser,
    async launch(scope, options) {
      const running = await browser.launch(scope, options)
      return { ...running, newPage: async (pageOptions) => disguised(await running.newPage(pageOptions)) }
    },
  }
}

/** The user agent is the last thing that the plugin changes. */
async function disguised(page: BrowserPage): Promise<BrowserPage> {
  const isDone = async (): Promise<true | undefined> =>
    (await page.evaluate("navigator.userAgent.includes('Headless')")) === false || undefined
  if (!(await poll(isDone, { timeoutMs: NAVIGATION_TIMEOUT_MS })))
    throw new Error('the stealth plugin did not take hold')
  await page.goto('about:blank')
  return page
}
