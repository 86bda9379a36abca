import { agentBrowser } from './agent-browser.ts'
import { chromeDevtools } from './chrome-devtools.ts'
import { type Additions, amend } from './launch.ts'
import { playwright } from './playwright.ts'
import type { StackDefinition, StackFactory } from './stack.ts'

/**
 * Playwright MCP, cut down to its tool that runs code. The code runs in the server's process, with your rights, and
 * returns Playwright's snapshot in the same call as the steps.
 */
export const playwrightCode = variantOf(
  playwright,
  { id: 'playwright-code', kind: 'code' },
  { tools: ['browser_run_code_unsafe'] },
)

/**
 * Chrome DevTools MCP, cut down to its tool that runs code. The code runs in the page, with synthetic events, and looks
 * with a script of wirebench's. After a link or a button, that takes another call.
 */
export const chromeDevtoolsCode = variantOf(
  chromeDevtools,
  { id: 'chrome-devtools-code', kind: 'code' },
  { tools: ['evaluate_script'] },
)

/** agent-browser's MCP server, with all of its tools. */
export const agentBrowserAll = variantOf(agentBrowser, { id: 'agent-browser-all' }, { args: ['--tools', 'all'] })

function variantOf<Options>(
  define: StackFactory<Options>,
  identity: Pick<StackDefinition, 'id' | 'kind'>,
  additions: Additions,
): StackFactory<Options> {
  return (options) => {
    const base = define(options)
    return { ...base, ...identity, launch: async (context) => amend(await base.launch(context), additions) }
  }
}
