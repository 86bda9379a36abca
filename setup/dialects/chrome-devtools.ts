import { Stuck } from '../../fixtures/playbook/stuck.ts'
import type { Snapshot } from '../../fixtures/playbook/view.ts'
import { parseDevtoolsSnapshot } from './readers/devtools-snapshot.ts'
import { type Dialect, hasParameter, type Session } from './dialect.ts'
import { pageKeys } from './page-keys.ts'

export const chromeDevtools: Dialect = {
  id: 'chrome-devtools',
  tools: ['navigate_page', 'take_snapshot', 'click'],
  verbs(session) {
    let pageId = 1
    // Later releases want the page's id with every call, and earlier ones have no such parameter.
    const call: Session['call'] = (tool, args) =>
      session.call(tool, hasParameter(session, tool, 'pageId') ? { pageId, ...args } : args)
    const act = async (tool: string, args: Record<string, unknown>): Promise<Snapshot | undefined> =>
      parseDevtoolsSnapshot((await call(tool, args)).text)
    // An action is nearly always followed by a look, which this server can give in the same call. Not so a filled form.
    const actAndLook: typeof act = (tool, args) =>
      act(tool, hasParameter(session, tool, 'includeSnapshot') ? { ...args, includeSnapshot: true } : args)
    const look = async (args: Record<string, unknown>): Promise<Snapshot> => {
      const snapshot = await act('take_snapshot', args)
      if (!snapshot) throw new Stuck('take_snapshot returned no page')
      return snapshot
    }

    return {
      open: (url) => act('navigate_page', { url }),
      read: () => look({}),
      readAll: () => look({ verbose: true }),
      click: (node) => actAndLook('click', { uid: node.ref }),
      fill: (entries) =>
        act('fill_form', { elements: entries.map(({ node, value }) => ({ uid: node.ref, value: String(value) })) }),
      async type(node, text) {
        await act('click', { uid: node.ref })
        return act('type_text', { text })
      },
      typeAtCaret: (_, text) => act('type_text', { text }),
      press: (key) => actAndLook('press_key', { key }),
      async scroll(node, steps) {
        await act('click', { uid: node.ref })
        for (const key of pageKeys(steps)) await act('press_key', { key })
      },
      hover: (node) => actAndLook('hover', { uid: node.ref }),
      drag: (from, to) => actAndLook('drag', { from_uid: from.ref, to_uid: to.ref }),
      upload: (node, file) =>
        actAndLook('upload_file', {
          uid: node.ref,
          ...(hasParameter(session, 'upload_file', 'filePaths') ? { filePaths: [file] } : { filePath: file }),
        }),
      answerDialog: (accept) => act('handle_dialog', { action: accept ? 'accept' : 'dismiss' }),
      async switchToNewTab() {
        const { text } = await call('list_pages', {})
        pageId = Math.max(pageId, ...Array.from(text.matchAll(/^(\d+): /gm), ([, id]) => Number(id)))
        return act('select_page', { pageId })
      },
      waitFor: (text) => act('wait_for', { text: [text] }),
      screenshot: async (options) => (await call('take_screenshot', { ...options })).images[0],
      otherReads: { 'snapshot-verbose': () => call('take_snapshot', { verbose: true }) },
      evaluate: async (expression) => (await call('evaluate_script', { function: `() => ${expression}` })).text,
      openIsolated: hasParameter(session, 'new_page', 'isolatedContext')
        ? (url) => call('new_page', { url, isolatedContext: 'second' })
        : undefined,
    }
  },
}
