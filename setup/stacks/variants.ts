import { agentBrowser } from './agent-browser.ts'
import { chromeDevtools } from './chrome-devtools.ts'
import { type Additions, amend } from './launch.ts'
import { playwright } from './playwright.ts'
import type { StackDefinition, StackFactory } from './stack.ts'

export const playwrightCode = variantOf(
  playwright,
  { id: 'playwright-code', kind: 'code' },
  { tools: ['browser_run_code_unsafe'] },
)

export const chromeDevtoolsCode = variantOf(
  chromeDevtools,
  { id: 'chrome-devtools-code', kind: 'code' },
  { tools: ['evaluate_script'] },
)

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
