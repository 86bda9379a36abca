import { FIELDS } from '../../fixtures/playbook/node.ts'
import { Stuck } from '../../fixtures/playbook/stuck.ts'
import type { PageNode, Snapshot } from '../../fixtures/playbook/view.ts'
import { parseAriaSnapshot } from './readers/aria-snapshot.ts'
import { type Dialect, type FieldEntry, hasParameter } from './dialect.ts'
import { pageKeys } from './page-keys.ts'

export const playwright: Dialect = {
  id: 'playwright',
  tools: ['browser_navigate', 'browser_snapshot', 'browser_click'],
  verbs(session) {
    // Older releases call the reference `ref`, want a description with it, and put the page in every answer.
    const key = hasParameter(session, 'browser_click', 'target') ? 'Target' : 'Ref'
    const at = (node: PageNode): Record<string, unknown> => ({ [key.toLowerCase()]: node.ref })
    const described = (node: PageNode): Record<string, unknown> => ({
      ...at(node),
      ...(key === 'Ref' && { element: node.name }),
    })
    const act = async (tool: string, args: Record<string, unknown>): Promise<Snapshot | undefined> =>
      snapshotIn((await session.call(tool, args)).text)

    return {
      open: (url) => act('browser_navigate', { url }),
      async read() {
        const snapshot = await act('browser_snapshot', {})
        if (!snapshot) throw new Stuck('browser_snapshot returned no page')
        return snapshot
      },
      search: session.tools.some(({ name }) => name === 'browser_find')
        ? async (text) => ({ nodes: parseAriaSnapshot((await session.call('browser_find', { text })).text) })
        : undefined,
      click: (node) => act('browser_click', described(node)),
      fill: (entries) =>
        act('browser_fill_form', {
          fields: entries.map((entry) => ({
            ...at(entry.node),
            name: entry.node.name,
            type: typeOf(entry),
            value: String(entry.value),
          })),
        }),
      type: (node, text) => act('browser_type', { ...described(node), text, slowly: true }),
      async typeAtCaret(node, text) {
        if (FIELDS.includes(node.role)) return act('browser_type', { ...described(node), text, slowly: true })
        // Typing into a line of an editor would take the focus from the editor, and the text would be lost.
        for (const character of text) await act('browser_press_key', { key: character })
      },
      press: (key) => act('browser_press_key', { key }),
      async scroll(node, steps) {
        await act('browser_click', described(node))
        for (const key of pageKeys(steps)) await act('browser_press_key', { key })
      },
      hover: (node) => act('browser_hover', described(node)),
      drag: (from, to) =>
        act('browser_drag', {
          startElement: from.name,
          [`start${key}`]: from.ref,
          endElement: to.name,
          [`end${key}`]: to.ref,
        }),
      async upload(node, file) {
        await act('browser_click', described(node))
        return act('browser_file_upload', { paths: [file] })
      },
      answerDialog: (accept) => act('browser_handle_dialog', { accept }),
      async switchToNewTab() {
        const { text } = await session.call('browser_tabs', { action: 'list' })
        return act('browser_tabs', { action: 'select', index: (text.match(/^- \d+:/gm)?.length ?? 1) - 1 })
      },
      waitFor: (text) => act('browser_wait_for', { text }),
      screenshot: async (options) => (await session.call('browser_take_screenshot', { ...options })).images[0],
      evaluate: async (expression) =>
        (await session.call('browser_evaluate', { function: `() => ${expression}` })).text,
      openIsolated: hasParameter(session, 'browser_tabs', 'isolatedContext')
        ? (url) => session.call('browser_tabs', { action: 'new', url, isolatedContext: 'second' })
        : undefined,
    }
  },
}

export function snapshotIn(text: string): Snapshot | undefined {
  const yaml = /^```yaml\n(.*?)^```/ms.exec(text)?.[1]
  // Some releases answer an action with only what changed, which is not a page.
  if (yaml === undefined || /^ *- (<changed> |ref=\w+ \[unchanged\])/m.test(yaml)) return undefined
  return { url: /^- Page URL: (.*)$/m.exec(text)?.[1], nodes: parseAriaSnapshot(yaml) }
}

function typeOf({ node, isSelect }: FieldEntry): string {
  if (isSelect) return 'combobox'
  if (node.role === 'switch') return 'checkbox'
  return ['checkbox', 'radio', 'slider'].includes(node.role) ? node.role : 'textbox'
}
