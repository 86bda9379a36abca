import { z } from 'zod'
import type { Hands, Point } from '../../fixtures/sites/engines/hands.ts'
import { poll } from '../base/poll.ts'
import { type CdpEndpoint, NAVIGATION_TIMEOUT_MS } from './browser.ts'
import { connectRawCdp } from './raw-cdp.ts'

const IS_LOADED = "location.href !== 'about:blank' && document.readyState === 'complete'"
const KEY_CODES: Record<string, number> = { Backspace: 8, Tab: 9, Enter: 13 }

export interface BarePage extends Hands {
  goto(url: string): Promise<void>
  type(selector: string, text: string): Promise<void>
  screenshot(): Promise<Uint8Array>
  close(): Promise<void>
}

/** One page over the protocol alone, so that what fails is the engine and no library. */
export async function openBarePage(endpoint: CdpEndpoint): Promise<BarePage> {
  const cdp = await connectRawCdp(endpoint)
  const { targetId } = await cdp.send('Target.createTarget', { url: 'about:blank' })
  const { sessionId } = await cdp.send('Target.attachToTarget', { targetId, flatten: true })
  const send: typeof cdp.send = (method, params) => cdp.send(method, params, String(sessionId))
  const run = async (expression: string, returnByValue: boolean): Promise<{ value?: unknown; objectId?: string }> => {
    const { result, exceptionDetails } = await send('Runtime.evaluate', {
      expression,
      awaitPromise: true,
      returnByValue,
    })
    const thrown = z.object({ exception: z.object({ description: z.string() }) }).safeParse(exceptionDetails).data
    if (exceptionDetails) throw new Error(thrown?.exception.description ?? JSON.stringify(exceptionDetails))
    return z.object({ value: z.unknown().optional(), objectId: z.string().optional() }).parse(result)
  }
  const evaluate = async (expression: string): Promise<unknown> => (await run(expression, true)).value
  const element = (selector: string): string => `document.querySelector(${JSON.stringify(selector)})`
  const centreOf = async (expression: string): Promise<Point> => {
    const centre = `((box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }))(${expression}.getBoundingClientRect())`
    return z.object({ x: z.number(), y: z.number() }).parse(await evaluate(centre))
  }
  const mouse: Hands['mouse'] = async (type, point, more) => {
    const button = type === 'mousePressed' || type === 'mouseReleased' ? { button: 'left', clickCount: 1 } : {}
    await send('Input.dispatchMouseEvent', { type, ...point, ...button, ...more })
  }
  const screenshot = async (): Promise<Uint8Array> =>
    Buffer.from(String((await send('Page.captureScreenshot')).data), 'base64')
  await send('Page.enable')

  return {
    async goto(url) {
      const loaded = cdp.next('Page.loadEventFired')
      const { errorText } = await send('Page.navigate', { url })
      if (typeof errorText === 'string' && errorText) throw new Error(errorText)
      await loaded
      // That may have been the load of the blank page with which a target starts.
      const isThere = async (): Promise<unknown> => (await evaluate(IS_LOADED).catch(() => false)) || undefined
      await poll(isThere, { timeoutMs: NAVIGATION_TIMEOUT_MS })
    },
    evaluate,
    centreOf,
    mouse,
    screenshot,
    async type(selector, text) {
      await evaluate(`${element(selector)}.focus()`)
      await send('Input.insertText', { text })
    },
    async click(target) {
      const point = typeof target === 'string' ? await centreOf(element(target)) : target
      for (const type of ['mousePressed', 'mouseReleased'] as const) await mouse(type, point)
    },
    async press(...keys) {
      for (const key of keys) {
        const text = key === 'Enter' ? '\r' : key in KEY_CODES ? undefined : key
        const windowsVirtualKeyCode = KEY_CODES[key] ?? key.toUpperCase().charCodeAt(0)
        await send('Input.dispatchKeyEvent', {
          type: text ? 'keyDown' : 'rawKeyDown',
          key,
          text,
          windowsVirtualKeyCode,
        })
        await send('Input.dispatchKeyEvent', { type: 'keyUp', key, windowsVirtualKeyCode })
      }
    },
    answerDialog(promptText) {
      const answer = (): Promise<unknown> => send('Page.handleJavaScriptDialog', { accept: true, promptText })
      // The page's own record shows whether the answer arrived.
      cdp
        .next('Page.javascriptDialogOpening')
        .then(answer)
        .catch(() => {})
    },
    async chooseFile(selector, path) {
      const { objectId } = await run(element(selector), false)
      await send('DOM.setFileInputFiles', { objectId, files: [path] })
    },
    async downloadTo(downloadPath) {
      await cdp.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath })
    },
    async tabs() {
      const { targetInfos } = await cdp.send('Target.getTargets')
      const targets = z.array(z.object({ type: z.string(), url: z.string() })).parse(targetInfos)
      return targets.filter(({ type }) => type === 'page').map(({ url }) => url)
    },
    async pixels(points) {
      const { default: sharp } = await import('sharp')
      const { data, info } = await sharp(await screenshot())
        .removeAlpha()
        .raw()
        .toBuffer({ resolveWithObject: true })
      const start = ({ x, y }: Point): number => (y * info.width + x) * 3
      return points.map((point) => `#${data.subarray(start(point), start(point) + 3).toString('hex')}`)
    },
    async close() {
      await cdp.send('Target.closeTarget', { targetId }).finally(() => cdp.close())
    },
  }
}
