import { agentBrowser } from './agent-browser.ts'
import { chromeDevtools } from './chrome-devtools.ts'
import { owl } from './owl.ts'
import { playwright } from './playwright.ts'

export const builtInStacks = [owl, playwright, chromeDevtools, agentBrowser]

export const DEFAULT_STACKS = ['owl', 'playwright', 'chrome-devtools']
