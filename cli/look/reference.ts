import type { Browser, Frame } from 'playwright'
import { setTimeout as sleep } from 'node:timers/promises'
import { deadlineIn, untilAborted } from '../../setup/base/clock.ts'
import { VIEWPORT } from '../../setup/base/limits.ts'
import { sharedLaunchOptions } from '../../setup/browsers/binary.ts'
import { closeQuietly } from '../../setup/browsers/use.ts'
import type { Settings } from '../../setup/config/load.ts'
import { ensureChromium } from '../../setup/process/chromium.ts'
import { hasSandbox } from '../../setup/process/sandbox.ts'
import { withScope } from '../../setup/process/scope.ts'
import { readSavedLogin, type SavedLogin } from '../../setup/stacks/saved-login.ts'
import { type Contents, contentsOfDocument } from './in-page.ts'
import { lettersOf } from './letters.ts'

/** A page that polls is never idle. */
const IDLE_TIMEOUT_MS = 5000
const SETTLE_MS = 500

interface Visit extends Contents {
  /** Where the visit ended, after any redirect. */
  end: string
  status: number | undefined
  title: string
  /** From the page's load until it was read. */
  waitedMs: number
}

/** A page as a plain Chromium shows it, with each text, control and link once. */
export interface Reference extends Omit<Visit, 'labels'> {
  url: string
  /** How many texts differed between two visits. No stack is held to those. */
  changing: number
}

export async function readReference(url: string, settings: Settings): Promise<Reference> {
  const login = readSavedLogin(settings)
  const [{ chromium }, path] = await Promise.all([import('playwright'), ensureChromium(settings)])
  const [first, second] = await withScope(async (scope) => {
    const options = sharedLaunchOptions({ kind: 'chromium', path, args: [] }, scope, {})
    const browser = await chromium.launch({ ...options, chromiumSandbox: hasSandbox() })
    const once = (): Promise<Visit> => untilAborted(visit(browser, url, login), deadlineIn(settings.probeTimeout))
    try {
      return [await once(), await once()] as const
    } finally {
      await closeQuietly(browser)
    }
  })

  const lasting = <Item>(of: (contents: Contents) => Item[], keyOf: (item: Item) => string): Item[] => {
    const again = new Set(of(second).map(keyOf))
    const byKey = new Map(of(first).map((item) => [keyOf(item), item]))
    return [...byKey].flatMap(([key, item]) => (key && again.has(key) ? [item] : []))
  }
  const texts = lasting((own) => own.texts, lettersOf)
  const inSight = lettersOf([first, second].flatMap((own) => [...own.texts, ...own.labels]).join(''))
  return {
    ...first,
    url,
    texts,
    hidden: lasting((own) => own.hidden, lettersOf).filter((text) => !inSight.includes(lettersOf(text))),
    controls: lasting((own) => own.controls, String),
    links: lasting(
      (own) => own.links,
      ([address = '']) => address,
    ),
    changing: new Set(first.texts.map(lettersOf).filter(Boolean)).size - texts.length,
  }
}

async function visit(browser: Browser, url: string, login: SavedLogin | undefined): Promise<Visit> {
  const page = await browser.newPage({ viewport: VIEWPORT, storageState: login })
  const response = await page.goto(url, { waitUntil: 'domcontentloaded', timeout: 0 })
  const loadedAt = performance.now()
  await page.waitForLoadState('networkidle', { timeout: IDLE_TIMEOUT_MS }).catch(() => {})
  await sleep(SETTLE_MS)
  const waitedMs = performance.now() - loadedAt
  // A lazy frame that has not begun to load has no document to ask.
  const frames = page.frames().filter((frame) => frame.url())
  const documents = await Promise.all(frames.map(contentsOf))
  const all = <Key extends keyof Contents>(key: Key): Contents[Key] =>
    documents.flatMap((own): unknown[] => own?.[key] ?? []) as Contents[Key]
  const [end, title] = [page.url(), await page.title()]
  await page.close()
  const contents = {
    texts: all('texts'),
    hidden: all('hidden'),
    labels: all('labels'),
    controls: all('controls'),
    links: all('links'),
  }
  return { ...contents, end, status: response?.status(), title, waitedMs }
}

async function contentsOf(frame: Frame): Promise<Contents | undefined> {
  if (!frame.parentFrame()) return frame.evaluate(contentsOfDocument)
  try {
    const contents = await frame.evaluate(contentsOfDocument)
    if (await (await frame.frameElement()).isVisible()) return contents
    return { ...contents, texts: [], hidden: [...contents.texts, ...contents.hidden], controls: [], links: [] }
  } catch {
    // An advertisement's frame may be gone by now.
    return undefined
  }
}
