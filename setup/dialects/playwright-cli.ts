import { Stuck } from '../../fixtures/playbook/stuck.ts'
import type { PageNode, Snapshot } from '../../fixtures/playbook/view.ts'
import { commandsOf } from './commands.ts'
import type { Dialect, FieldEntry } from './dialect.ts'
import { pageKeys } from './page-keys.ts'
import { snapshotIn } from './playwright.ts'
import { parseAriaSnapshot } from './readers/aria-snapshot.ts'

const NAME = 'playwright-cli'

/** Each action saves the page to a file, which its skill tells an agent to read. `snapshot` serves for a later look. */
export const playwrightCli: Dialect = {
  id: NAME,
  tools: [NAME],
  verbs(session) {
    const { run, read, capture } = commandsOf(session, NAME)
    let isOpen = false
    let saved: { path: string; url: string | undefined } | undefined
    const act = async (args: string[], ...more: string[][]): Promise<void> => {
      saved = undefined
      const last = (await run(args, ...more)).split('### Ran Playwright code').at(-1) ?? ''
      const path = /\[Snapshot\]\((.+)\)/.exec(last)?.[1]
      if (path) saved = { path, url: /^- Page URL: (.*)$/m.exec(last)?.[1] }
    }
    const look = async (): Promise<Snapshot> => {
      const snapshot = snapshotIn(await run(['snapshot']))
      if (!snapshot) throw new Stuck('snapshot returned no page')
      return snapshot
    }

    return {
      open(url) {
        const command = isOpen ? 'goto' : 'open'
        isOpen = true
        return act([command, url])
      },
      async read() {
        if (!saved) return look()
        const { path, url } = saved
        saved = undefined
        return { url, nodes: parseAriaSnapshot((await read(path)).text) }
      },
      search: async (text) => ({ nodes: parseAriaSnapshot(await run(withText(['find'], text))) }),
      click: (node) => act(['click', at(node)]),
      async fill(entries) {
        const [first, ...more] = entries.map(toFill)
        if (first) await act(first, ...more)
      },
      type: (node, text) => act(['click', at(node)], withText(['type'], text)),
      press: (key) => act(withText(['press'], key)),
      scroll: (node, steps) => act(['click', at(node)], ...pageKeys(steps).map((key) => ['press', key])),
      hover: (node) => act(['hover', at(node)]),
      drag: (from, to) => act(['drag', at(from), at(to)]),
      upload: (node, file) => act(['click', at(node)], ['upload', file]),
      answerDialog: (accept) => act([accept ? 'dialog-accept' : 'dialog-dismiss']),
      async switchToNewTab() {
        const tabs = (await run(['tab-list'])).match(/^- \d+:/gm)?.length ?? 1
        await act(['tab-select', String(tabs - 1)])
      },
      // It has no command that waits, and its skill points to this one.
      waitFor: (text) => act(['run-code', `page => page.getByText(${JSON.stringify(text)}).first().waitFor()`]),
      screenshot: (options) =>
        capture(['screenshot', ...(options?.fullPage ? ['--full-page'] : [])], /\[Screenshot.*\]\((.+)\)/),
      otherReads: { 'snapshot-command': look },
      evaluate: (expression) => run(['eval', `() => ${expression}`]),
      openIsolated: (url) => run(['-s=second', 'open', url]),
    }
  },
}

function toFill({ node, value, isSelect }: FieldEntry): string[] {
  if (typeof value === 'boolean') return [value ? 'check' : 'uncheck', at(node)]
  return withText([isSelect ? 'select' : 'fill', at(node)], value)
}

/** A text that starts with a dash would be taken for an option. */
function withText(args: string[], text: string): string[] {
  return [...args, ...(text.startsWith('-') ? ['--'] : []), text]
}

function at({ ref }: PageNode): string {
  return String(ref)
}
