import type { BrowserDefinition } from '../../setup/browsers/browser.ts'
import { selectBrowsers } from '../../setup/config/browser-selection.ts'
import { stealthBrowsers } from '../../setup/browsers/stealth.ts'
import type { Settings } from '../../setup/config/load.ts'

const DEFAULT_BROWSERS = ['playwright', 'puppeteer', 'playwright-stealth', 'puppeteer-stealth', 'owl']

export function detectionBrowsers(settings: Settings): BrowserDefinition[] {
  return selectBrowsers(settings, DEFAULT_BROWSERS, stealthBrowsers(settings))
}
