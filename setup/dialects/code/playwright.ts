import type { PageNode } from '../../../fixtures/playbook/view.ts'
import { parseJson } from '../../base/loose-json.ts'
import type { Dialect, FieldEntry } from '../dialect.ts'
import { parseAriaSnapshot } from '../readers/aria-snapshot.ts'
import { ToolFailure } from '../session.ts'
import { Batch, literal, type Send, type Step } from './batch.ts'
import { RefusedClick } from './rewind.ts'

const TOOL = 'browser_run_code_unsafe'
const STEP_PX = 300
/** As long as the server's own tool to click waits. */
const CLICK_MS = 5000
const SNAPSHOT = "(await page.ariaSnapshot({ mode: 'ai' }))"
/** As long as the server's own tool to navigate waits for a page that never finishes loading. */
const LOADED = "await page.waitForLoadState('load', { timeout: 5000 }).catch(() => {})"

/** Its code returns the snapshot that the server's other tools give, and acts on that snapshot's references. */
export const playwrightCode: Dialect = {
  id: 'playwright-code',
  tools: [TOOL],
  verbs(session, options) {
    let tab = 0
    let mayBeLoading = false
    /** Every call is handed the first tab. */
    let opening: string[] = []
    const send: Send = async (steps, expression) => {
      const lines = [...opening, ...steps.map(({ code }) => code), ...(expression ? [`return ${expression}`] : [])]
      if (tab > 0) opening = [`page = page.context().pages()[${tab}]`]
      const { text } = await session.call(TOOL, { code: `async (page) => { ${lines.join('; ')} }` }).catch(refusal)
      return parseJson(/^### Result\n(.*)/m.exec(text)?.[1] ?? '')
    }
    const batch = new Batch(send, pause, options?.holdsSteps)
    const act = (...lines: string[]): Promise<void> => batch.add(...lines.map((line) => ({ code: `await ${line}` })))
    const leave = async (line: string): Promise<void> => {
      await act(line)
      mayBeLoading = true
    }
    const ask = async (expression: string): Promise<unknown> => {
      if (mayBeLoading) batch.hold({ code: LOADED, onlyWaits: true })
      mayBeLoading = false
      return batch.ask(expression)
    }

    return {
      open: (url) => leave(`page.goto(${literal(url)}, { waitUntil: 'domcontentloaded' })`),
      async read() {
        const [url, snapshot] = [await ask(`[page.url(), ${SNAPSHOT}]`)].flat().map(String)
        return { url, nodes: parseAriaSnapshot(snapshot ?? '') }
      },
      async search(text) {
        const found = await ask(
          `${SNAPSHOT}.split('\\n').filter((line) => line.includes(${literal(text)})).join('\\n')`,
        )
        return { nodes: parseAriaSnapshot(String(found)) }
      },
      click: (node) => leave(`${at(node)}.click({ timeout: ${CLICK_MS} })`),
      fill: (entries) => act(...entries.map(filling)),
      type: (node, text) => act(`${at(node)}.pressSequentially(${literal(text)})`),
      press: (key) => leave(`page.keyboard.press(${literal(key)})`),
      scroll: (node, steps) =>
        act(`${at(node)}.hover()`, `page.mouse.wheel(0, ${steps * STEP_PX})`, 'page.waitForTimeout(300)'),
      hover: (node) => act(`${at(node)}.hover()`),
      drag: (from, to) => act(`${at(from)}.dragTo(${at(to)}, { steps: 10 })`),
      // A click would open a file chooser, which blocks the tool for good. The input behind a button is not in the snapshot.
      upload: (node, file) =>
        act(
          `(await ${at(node)}.evaluate((e) => e.type === 'file') ? ${at(node)} : page.locator('input[type=file]')).setInputFiles(${literal(file)})`,
        ),
      answerDialog: (accept) =>
        batch.answerDialog({ code: `page.once('dialog', (dialog) => dialog.${accept ? 'accept' : 'dismiss'}())` }),
      switchToNewTab() {
        mayBeLoading = true
        return batch.add({
          code: `page = page.context().pages()[${++tab}] ?? await page.context().waitForEvent('page')`,
        })
      },
      waitFor: (text) =>
        batch.add({
          code: `await page.getByText(${literal(text)}).filter({ visible: true }).first().waitFor()`,
          onlyWaits: true,
        }),
      sendHeld: () => batch.sendHeld(),
      evaluate: async (expression) => JSON.stringify(await ask(`[await page.evaluate(() => ${expression})]`)),
    }
  },
}

function refusal(error: unknown): never {
  if (!(error instanceof ToolFailure)) throw error
  const ref = /locator\.click: .*?aria-ref=(\w+)/s.exec(error.text)?.[1]
  throw ref ? new RefusedClick(TOOL, error.text, ref) : error
}

function pause(ms: number): Step {
  return { code: `await page.waitForTimeout(${ms})`, onlyWaits: true }
}

function at({ ref }: PageNode): string {
  return `page.locator('aria-ref=${ref}')`
}

function filling({ node, value, isSelect }: FieldEntry): string {
  if (typeof value === 'boolean') return `${at(node)}.setChecked(${value})`
  return `${at(node)}.${isSelect ? `selectOption({ label: ${literal(value)} })` : `fill(${literal(value)})`}`
}
