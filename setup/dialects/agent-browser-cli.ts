import { attempt } from '../../fixtures/playbook/attempt.ts'
import type { Json } from '../base/loose-json.ts'
import { agentBrowser } from './agent-browser.ts'
import { commandsOf } from './commands.ts'
import type { Dialect, Session } from './dialect.ts'
import { Unsupported } from './session.ts'

const NAME = 'agent-browser'

/** Its MCP server runs one command for each tool. These are those whose words are not just the tool's name and values. */
const COMMANDS: Record<string, (args: Json) => unknown[]> = {
  open: ({ url, session }) => [session ? ['--session', session] : [], 'open', url],
  snapshot: ({ interactive = true, includeUrls }) => ['snapshot', interactive ? '-i' : [], includeUrls ? '-u' : []],
  read: ({ filter }) => ['read', filter ? ['--filter', filter] : []],
  scroll: ({ selector, direction, amount }) => ['scroll', direction, amount, '--selector', selector],
  wait_for_load: ({ state }) => ['wait', '--load', state],
  wait_for_text: ({ text }) => ['wait', '--text', text],
}

/** The route of its MCP dialect, so that the two differ only in how the agent is handed them. */
export const agentBrowserCli: Dialect = {
  id: 'agent-browser-cli',
  tools: [NAME],
  verbs(session) {
    const { run, capture } = commandsOf(session, NAME)
    let gathered: string[][] | undefined
    let hasReadGuide = false
    const call: Session['call'] = async (tool, args) => {
      const name = tool.replace('agent_browser_', '')
      const words = (COMMANDS[name]?.(args) ?? [name.split('_'), ...Object.values(args)]).flat().map(String)
      if (gathered) gathered.push(words)
      return { text: gathered ? '' : await run(words), images: [] }
    }
    const verbs = agentBrowser.verbs({ tools: [], call })

    return {
      ...verbs,
      async open(url) {
        // Its skill is a stub, which says to read this first. An agent that cuts it goes on all the same.
        if (!hasReadGuide) await attempt(run(['skills', 'get', 'core']))
        hasReadGuide = true
        return verbs.open(url)
      },
      async fill(entries) {
        const commands: string[][] = (gathered = [])
        await verbs.fill?.(entries).finally(() => (gathered = undefined))
        const [first, ...more] = commands
        if (first) await run(first, ...more)
      },
      async switchToNewTab() {
        const tab = (await run(['tab'])).match(/(?<=\[)t\d+(?=\])/g)?.at(-1)
        if (!tab) throw new Unsupported('the stack listed no tab')
        await run(['tab', tab])
      },
      screenshot: (options) => capture(['screenshot', ...(options?.fullPage ? ['--full'] : [])], /saved to (.+\.\w+)/),
    }
  },
}
