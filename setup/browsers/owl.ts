import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { VIEWPORT } from '../base/limits.ts'
import { isJson } from '../base/loose-json.ts'
import { poll } from '../base/poll.ts'
import { type BrowserFactory, NAVIGATION_TIMEOUT_MS, type BrowserPage, type PageOptions } from './browser.ts'
import { connectOwl, type OwlApi } from './owl-api.ts'

export interface OwlOptions {
  owlUrl: string | undefined
  owlToken: string | undefined
  owlApiPrefix: string | undefined
}

const POLL_MS = 50
/** The smallest of the monitors that Owl offers. Given none, it picks one by chance. */
const SCREEN = { width: 1920, height: 1080 }

const contextSchema = z.union([z.string().min(1), z.object({ context_id: z.string() }).transform((c) => c.context_id)])
const textSchema = wrappedIn('text', 'content')
const pngSchema = wrappedIn('image', 'data', 'base64').pipe(z.string().startsWith('iVBORw0KGgo'))
const settledSchema = z.object({
  pending: z.boolean().optional(),
  value: z.unknown().optional(),
  error: z.string().optional(),
})

/** Follows Owl's published REST API, and has not met a real instance. */
export const owl: BrowserFactory<OwlOptions> = ({ owlUrl, owlToken, owlApiPrefix }) => ({
  id: 'owl',
  configured: owlUrl !== undefined,
  async install() {
    if (!owlUrl || !owlToken) throw new Error(`${owlUrl ? 'OWL_BROWSER_TOKEN' : 'OWL_BROWSER_URL'} is not set`)
    return {
      client: 'rest',
      executable: null,
      hasWindow: false,
      hasEvents: false,
      profiles: ['windows', 'macos', 'linux'],
      async launch() {
        const api = await connectOwl(owlUrl, owlToken, owlApiPrefix)
        const open = new Set<BrowserPage>()
        return {
          version: async () => api.version,
          newPage: (options = {}) => newPage(api, options, open),
          // The instance outlives us, and would keep every context that a failed iteration left.
          async close() {
            await Promise.allSettled([...open].map((page) => page.close()))
          },
        }
      },
    }
  },
})

async function newPage(
  api: OwlApi,
  { viewport = VIEWPORT, profile }: PageOptions,
  open: Set<BrowserPage>,
): Promise<BrowserPage> {
  const screen_size = `${SCREEN.width}x${SCREEN.height}`
  const context_id = read(
    contextSchema,
    await api.call('browser_create_context', { os: profile, screen_size }),
    'a context id',
  )
  const call = (tool: string, parameters = {}): Promise<unknown> => api.call(tool, { context_id, ...parameters })
  const page: BrowserPage = {
    async goto(url, { waitUntil = 'load', timeoutMs = NAVIGATION_TIMEOUT_MS } = {}) {
      await call('browser_navigate', { url, wait_until: waitUntil, timeout: timeoutMs })
      return { status: null }
    },
    evaluate: (expression) => evaluate(expression, (code) => call('browser_evaluate', { expression: code })),
    text: async () => read(textSchema, await call('browser_extract_text'), 'text'),
    async screenshot({ fullPage = false } = {}) {
      const result = await call('browser_screenshot', { mode: fullPage ? 'fullpage' : 'viewport' })
      return Buffer.from(read(pngSchema, result, 'a PNG in base64'), 'base64')
    },
    async close() {
      open.delete(page)
      await call('browser_close_context')
    },
  }
  open.add(page)
  await call('browser_set_viewport', { width: viewport.width, height: viewport.height })
  return page
}

/**
 * Owl may not await a promise, so the page keeps its outcome until we ask. The outcome travels as text, or a value such as
 * `{ success: false }` would be taken for Owl's own failure.
 */
async function evaluate(expression: string, run: (code: string) => Promise<unknown>): Promise<unknown> {
  const slot = `globalThis[Symbol.for('${randomUUID()}')]`
  let code = `(() => {
    const value = (${expression}\n)
    if (typeof value?.then !== 'function') return JSON.stringify({ value })
    value.then((value) => (${slot} = { value }), (error) => (${slot} = { error: String(error) }))
    return JSON.stringify((${slot} = { pending: true }))
  })()`
  const ask = async (): Promise<{ value: unknown } | undefined> => {
    const reply = await run(code)
    const { pending, value, error } = read(
      settledSchema,
      typeof reply === 'string' ? JSON.parse(reply) : reply,
      'a value',
    )
    if (error !== undefined) throw new Error(error)
    code = `JSON.stringify(${slot} ?? { error: 'The page went away before its promise settled' })`
    return pending ? undefined : { value }
  }
  return (await poll(ask, { timeoutMs: Infinity, everyMs: POLL_MS }))?.value
}

/** A string, bare or under one of the keys that Owl's own SDK looks for. */
function wrappedIn(...keys: string[]): z.ZodType<string> {
  return z.preprocess(
    (result) => (isJson(result) ? keys.map((key) => result[key]).find((value) => value !== undefined) : result),
    z.string(),
  )
}

function read<Value>(schema: z.ZodType<Value>, result: unknown, expected: string): Value {
  const parsed = schema.safeParse(result)
  if (parsed.success) return parsed.data
  throw new Error(`Expected ${expected} from Owl, and got ${JSON.stringify(result ?? null).slice(0, 200)}`)
}
