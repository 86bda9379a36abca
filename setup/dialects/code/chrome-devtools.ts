import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import type { PageNode, Snapshot } from '../../../fixtures/playbook/view.ts'
import { parseJson } from '../../base/loose-json.ts'
import { type Dialect, type FieldEntry, hasParameter } from '../dialect.ts'
import { PAGE_SCRIPT, READERS } from '../readers/table.ts'
import { ToolFailure } from '../session.ts'
import { Batch, isEntry, literal, type Send, type Step } from './batch.ts'
import { keyOf } from './page-keyboard.ts'
import { definitionsOf, type PageFunction } from './page-functions.ts'

const TOOL = 'evaluate_script'
const FRAMES = "document.querySelectorAll('iframe')"
/** The page, and then each of its frames. One from another origin is null. */
const LOOK = `[document, ...Array.from(${FRAMES}, (frame) => frame.contentDocument)].map((document) => document && ${PAGE_SCRIPT})`

interface PageStep extends Step {
  uses?: PageFunction[]
}

/** Its code runs in the page. It returns the page as slim HTML, and acts on selectors that are made from that. */
export const chromeDevtoolsCode: Dialect = {
  id: 'chrome-devtools-code',
  tools: [TOOL],
  isAssisted: true,
  verbs(session, options) {
    READERS.script.prepare?.()
    let [pageId, newestPageId] = [1, 1]
    const send: Send<PageStep> = async (steps, expression) => {
      const lines = [
        ...definitionsOf(steps.flatMap(({ uses }) => uses ?? [])),
        ...steps.map(({ code }) => code),
        ...(expression ? [`return ${expression}`] : []),
      ]
      const args = {
        ...(hasParameter(session, TOOL, 'pageId') && { pageId }),
        function: `async () => { ${lines.join('; ')} }`,
      }
      try {
        const { text } = await session.call(TOOL, args)
        newestPageId = Number(/^## Opened pages\n(\d+): /m.exec(text)?.[1] ?? newestPageId)
        return parseJson(/^```json\n(.*)/m.exec(text)?.[1] ?? '')
      } catch (error) {
        if (error instanceof ToolFailure && /context was destroyed|target navigated/.test(error.text)) return undefined
        throw error
      }
    }
    const batch = new Batch(send, pause, options?.holdsSteps)
    /** A page's own code may answer a step a moment later. */
    const act = (...steps: PageStep[]): Promise<void> => batch.add(...steps, pause(100))

    return {
      open: (url) => batch.add({ code: `location.href = ${literal(url)}`, endsCall: true }),
      read: async () => snapshotOf([await batch.ask(LOOK)].flat()),
      async search(text) {
        const lines = await batch.ask(
          `document.body.innerText.split('\\n').filter((line) => line.includes(${literal(text)}))`,
        )
        return { nodes: [lines].flat().map((line) => ({ role: 'text', name: String(line), depth: 0 })) }
      },
      click(node) {
        const step = calling('click', node.ref)
        return isEntry(node) ? act(step) : batch.add({ ...step, endsCall: true })
      },
      fill: (entries) => act(...entries.map(filling)),
      type: (node, text) => act(calling('type', node.ref, literal(text))),
      press: (key) => batch.add({ ...pressing(key), endsCall: true }),
      typeAtCaret: (_, text) => act(calling('keys', literal(text))),
      scroll: ({ ref }, steps) => batch.add({ code: `${ref}.scrollBy(0, ${steps * 300})` }, pause(300)),
      hover: (node) => act(calling('hover', node.ref)),
      drag: (from, to) => act(calling('drag', from.ref, to.ref)),
      answerDialog: (accept) => batch.answerDialog({ code: `window.confirm = () => ${accept}` }),
      async switchToNewTab() {
        await batch.sendHeld()
        pageId = newestPageId
      },
      waitFor: (text) =>
        batch.add({
          ...pause(100),
          code: `for (let n = 0; n < 100 && !document.body.innerText.includes(${literal(text)}); n++) await pause(100)`,
        }),
      sendHeld: () => batch.sendHeld(),
      evaluate: async (expression) => JSON.stringify(await batch.ask(`[await (${expression})]`)),
    }
  },
}

/** A node's reference is the expression that finds its element. */
function snapshotOf(documents: unknown[]): Snapshot {
  const pages = documents.map((html) => READERS.script.read(String(html), 'css'))
  if (!pages[0]) throw new Stuck(`${TOOL} returned no page`)
  const nodes = pages.flatMap((page, index) => {
    const root = index === 0 ? 'document' : `${FRAMES}[${index - 1}].contentDocument`
    return (page?.nodes ?? []).map((node): PageNode => ({ ...node, ref: node.ref && finding(root, node.ref) }))
  })
  return { url: pages[0].url, nodes }
}

function finding(root: string, path: string): string {
  const [outer = '', ...inner] = path.split(/ >>> ?/)
  const shadows = inner.map((css) => (css ? `.shadowRoot.querySelector(${literal(`:host > ${css}`)})` : ''))
  return `${root}.querySelector(${literal(outer)})${shadows.join('')}`
}

function filling({ node, value, option }: FieldEntry): PageStep {
  if (typeof value === 'boolean') return calling('tick', node.ref, String(value))
  return calling('fill', node.ref, literal((node.control === 'select' ? option?.value : undefined) ?? value))
}

function pressing(chord: string): PageStep {
  const { init, effect } = keyOf(chord)
  return { code: `press(${effect ? `${init}, ${effect}` : init})`, uses: effect ? ['press', effect] : ['press'] }
}

function calling(name: PageFunction, ...args: (string | undefined)[]): PageStep {
  return { code: `await ${name}(${args.join(', ')})`, uses: [name] }
}

function pause(ms: number): PageStep {
  return { code: `await pause(${ms})`, uses: ['pause'], onlyWaits: true }
}
