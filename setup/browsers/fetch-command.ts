import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { runInNewContext } from 'node:vm'
import { now, untilAborted } from '../base/clock.ts'
import type { Scope } from '../process/scope.ts'
import { type Browser, type BrowserPage, NAVIGATION_TIMEOUT_MS } from './browser.ts'

interface FetchCommand {
  command: string
  /** `{url}` stands for the page. */
  args(scope: Scope): string[]
  env?: Record<string, string>
  cwd?: string
  version: string | null
}

/** A program that loads one page, prints its HTML and ends. What is asked of the page is asked of that HTML, in which no script runs. */
export async function fetchBrowser(source: FetchCommand): Promise<Browser> {
  const [{ parseHTML }, { parse, serialize }] = await Promise.all([import('linkedom/worker'), import('parse5')])
  const newPage = async (scope: Scope): Promise<BrowserPage> => {
    let dump = ''
    const evaluate = async (expression: string): Promise<unknown> => {
      // linkedom alone would not add the elements that a browser's parser implies, such as tbody.
      const { document } = parseHTML(serialize(parse(dump)))
      for (const unseen of document.querySelectorAll('script, style, noscript, template')) unseen.remove()
      return structuredClone(runInNewContext(expression, { document }))
    }
    return {
      async goto(url, { timeoutMs = NAVIGATION_TIMEOUT_MS } = {}) {
        dump = ''
        const { html, firstOutputAt } = await fetchPage(source, url, scope, timeoutMs)
        dump = html
        return { status: null, firstOutputAt }
      },
      evaluate,
      text: async () => String(await evaluate('document.body.innerText')),
      screenshot: () => Promise.reject(new Error('a fetch command takes no screenshot')),
      close: async () => {},
    }
  }
  return {
    client: 'fetch',
    executable: source.command,
    hasWindow: false,
    hasEvents: false,
    launch: async (scope) => ({
      version: async () => source.version,
      newPage: () => newPage(scope),
      close: async () => {},
    }),
  }
}

async function fetchPage(
  source: FetchCommand,
  url: string,
  scope: Scope,
  timeoutMs: number,
): Promise<{ html: string; firstOutputAt: number | undefined }> {
  const child = scope.spawn(
    source.command,
    source.args(scope).map((arg) => arg.replaceAll('{url}', () => url)),
    { cwd: source.cwd ?? scope.work, env: { ...scope.env(), ...source.env }, stdio: ['ignore', 'pipe', 'pipe'] },
  )
  let firstOutputAt: number | undefined
  child.stdout?.once('readable', () => (firstOutputAt = now()))
  const printed = [child.stdout, child.stderr].map(async (stream) => (stream ? text(stream) : ''))
  try {
    await untilAborted(once(child, 'exit'), AbortSignal.timeout(timeoutMs))
  } finally {
    // The whole group, or a page that never finishes would go on loading beside the next.
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL')
  }
  if (child.exitCode === 0) return { html: (await printed[0]) ?? '', firstOutputAt }
  const lastWords = (await printed[1])?.trim().split('\n').at(-1)
  throw new Error(`it ended with ${child.signalCode ?? `code ${child.exitCode}`}${lastWords ? `: ${lastWords}` : ''}`)
}
