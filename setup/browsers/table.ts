import type { BrowserFactory } from './browser.ts'
import { type ChromiumOptions, ensureChromium, findOnPath } from '../process/chromium.ts'
import { lightpanda, moli, obscura } from './light-engines.ts'
import { owl } from './owl.ts'
import { drivenByPlaywright } from './playwright.ts'
import { drivenByPuppeteer } from './puppeteer.ts'

const playwright: BrowserFactory<ChromiumOptions> = (settings) => ({
  id: 'playwright',
  install: async (args = []) => drivenByPlaywright({ kind: 'chromium', path: await ensureChromium(settings), args }),
})

const puppeteer: BrowserFactory<ChromiumOptions> = (settings) => ({
  id: 'puppeteer',
  install: async (args = []) => drivenByPuppeteer({ kind: 'chromium', path: await ensureChromium(settings), args }),
})

const headlessShell: BrowserFactory = () => ({
  id: 'headless-shell',
  install: async (args = []) =>
    drivenByPlaywright({
      kind: 'headless-shell',
      path: installed('chromium-headless-shell', 'chrome-headless-shell'),
      args,
    }),
})

const firefox: BrowserFactory = () => ({
  id: 'firefox',
  install: async (args = []) => drivenByPuppeteer({ kind: 'firefox', path: installed('firefox-esr', 'firefox'), args }),
})

export const builtInBrowsers = [playwright, puppeteer, headlessShell, firefox, owl, lightpanda, moli, obscura]

function installed(...commands: string[]): string {
  const path = commands.map(findOnPath).find(Boolean)
  if (!path) throw new Error(`neither ${commands.join(' nor ')} is on PATH`)
  return path
}
