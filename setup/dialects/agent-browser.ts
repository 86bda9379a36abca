import { attempt } from '../../fixtures/playbook/attempt.ts'
import { type PageNode, type Snapshot, View } from '../../fixtures/playbook/view.ts'
import { objectOf, parseJson } from '../base/loose-json.ts'
import { parseAgentBrowserSnapshot } from './readers/agent-browser-snapshot.ts'
import { dateKeys } from './date-keys.ts'
import type { Dialect, FieldEntry } from './dialect.ts'

const STEP_PX = 300

/** Its default profile has no tool to hover, drag, upload or answer a dialog. `mcp --tools all` lists them. */
export const agentBrowser: Dialect = {
  id: 'agent-browser',
  tools: ['agent_browser_open', 'agent_browser_snapshot', 'agent_browser_click'],
  verbs(session) {
    const call = async (tool: string, args: Record<string, unknown>): Promise<string> =>
      textIn((await session.call(`agent_browser_${tool}`, args)).text)
    const act = async (tool: string, args: Record<string, unknown>): Promise<void> => {
      await call(tool, args)
    }
    let mayBeLoading = false
    let shown = new View({ nodes: [] })
    // Its actions do not wait for the page that they lead to, so a look straight after one can show half a page.
    const settle = async (): Promise<void> => {
      if (mayBeLoading) await attempt(call('wait_for_load', { state: 'load' }))
      mayBeLoading = false
    }
    const look = async (args: Record<string, unknown>): Promise<Snapshot> => {
      await settle()
      const snapshot = { nodes: parseAgentBrowserSnapshot(await call('snapshot', args)) }
      shown = new View(snapshot)
      return snapshot
    }
    const fillOne = async ({ node, value, isSelect }: FieldEntry): Promise<void> => {
      const selector = at(node)
      if (typeof value === 'boolean') return act(value ? 'check' : 'uncheck', { selector })
      if (isSelect) return act('select', { selector, values: [value] })
      const segments = shown.inside(node).filter(({ role }) => role === 'spinbutton')
      if (segments.length === 0) return act('fill', { selector, text: value })
      // Filling or typing into the segment of a date reports success and changes nothing.
      await act('click', { selector })
      for (const key of dateKeys(value, segments)) await act('press', { key })
    }

    return {
      open(url) {
        mayBeLoading = false
        return act('open', { url })
      },
      read: () => look({ interactive: false }),
      readControls: () => look({}),
      readLinks: () => look({ includeUrls: true }),
      async search(text) {
        await settle()
        const lines = (await call('read', { filter: text })).split('\n')
        return { nodes: lines.map((name) => ({ role: 'text', name, depth: 0 })) }
      },
      async click(node) {
        await act('click', { selector: at(node) })
        mayBeLoading = node.role === 'link' || node.role === 'button'
      },
      async fill(entries) {
        for (const entry of entries) await fillOne(entry)
      },
      type: (node, text) => act('type', { selector: at(node), text }),
      async press(key) {
        await act('press', { key })
        mayBeLoading = key === 'Enter'
      },
      scroll: (node, steps) =>
        act('scroll', { selector: at(node), direction: steps < 0 ? 'up' : 'down', amount: Math.abs(steps) * STEP_PX }),
      hover: (node) => act('hover', { selector: at(node) }),
      drag: (from, to) => act('drag', { source: at(from), target: at(to) }),
      // It refuses a button that opens a hidden input, which its snapshot does not show.
      async upload(node, file) {
        const give = (selector: string): Promise<void> => act('upload', { selector, files: [file] })
        if (!(await attempt(give(at(node))))) await give('input[type=file]')
      },
      answerDialog: (accept) => act(accept ? 'dialog_accept' : 'dialog_dismiss', {}),
      async switchToNewTab() {
        const tabs = Array.from((await call('tab_list', {})).matchAll(/"tabId": "(\w+)"/g), ([, id]) => id)
        await act('tab_switch', { tab: tabs.at(-1) })
      },
      waitFor(text) {
        mayBeLoading = false
        return act('wait_for_text', { text })
      },
      screenshot: async (options) => (await session.call('agent_browser_screenshot', { ...options })).images[0],
      otherReads: {
        'snapshot-interactive': () => call('snapshot', {}),
        read: () => call('read', {}),
        'get-text': () => call('get_text', { selector: 'body' }),
      },
      evaluate: (script) => call('eval', { script }),
      openIsolated: (url) => call('open', { url, session: 'second' }),
    }
  },
}

/** An agent hands its model the structured form of an answer, which holds the text further down. */
function textIn(answer: string): string {
  if (!answer.startsWith('{"exitCode"')) return answer
  const data = objectOf(objectOf(objectOf(parseJson(answer)).response).data)
  const text = data.snapshot ?? data.content
  return typeof text === 'string' ? text : JSON.stringify(data, null, 1)
}

function at({ ref }: PageNode): string {
  return `@${ref}`
}
