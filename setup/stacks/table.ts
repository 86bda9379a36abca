import { agentBrowser } from './agent-browser.ts'
import { agentBrowserCli } from './agent-browser-cli.ts'
import { chromeDevtools } from './chrome-devtools.ts'
import { executeautomation } from './executeautomation.ts'
import { lightpanda } from './lightpanda.ts'
import { owl } from './owl.ts'
import { playwright } from './playwright.ts'
import { playwrightCli } from './playwright-cli.ts'
import { puppeteer } from './puppeteer.ts'
import { selenium } from './selenium.ts'
import { agentBrowserAll, chromeDevtoolsCode, playwrightCode } from './variants.ts'
import { vibium } from './vibium.ts'

/** What `all` stands for. No stack of the user's may take one of these ids. */
export const builtInStacks = [owl, playwright, chromeDevtools, agentBrowser]

/** What `everything` adds. Each gives way to a stack of the user's with the same id. */
export const furtherStacks = [
  puppeteer,
  executeautomation,
  selenium,
  vibium,
  lightpanda,
  playwrightCli,
  agentBrowserCli,
]

/** Other ways to hand over a built-in stack, at the same version. They too are in `everything`, and give way. */
export const builtInVariants = [playwrightCode, chromeDevtoolsCode, agentBrowserAll]

export const DEFAULT_STACKS = ['owl', 'playwright', 'chrome-devtools']
