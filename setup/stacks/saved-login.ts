import { mkdirSync, readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { z } from 'zod'
import { QUIET_FLAGS } from '../process/chromium.ts'
import { hasSandbox } from '../process/sandbox.ts'
import { readInputFile } from '../base/input-file.ts'
import { readJson } from '../base/json-syntax.ts'
import { messageOf, UsageError } from '../base/usage-error.ts'
import type { Secrets } from '../base/secrets.ts'
import type { LaunchContext } from './stack.ts'

const A_DAY_IN_SECONDS = 86_400

const SAME_SITE = ['Strict', 'Lax', 'None'] as const

const pair = z.object({ name: z.string(), value: z.string() })

const loginSchema = z.object({
  cookies: z.array(
    pair.extend({
      domain: z.string(),
      path: z.string().default('/'),
      expires: z.preprocess((given) => given ?? -1, z.number()),
      httpOnly: z.boolean().default(false),
      secure: z.boolean().default(false),
      sameSite: z.preprocess(
        (given) =>
          SAME_SITE.find((known) => typeof given === 'string' && known.toLowerCase() === given.toLowerCase()) ??
          given ??
          'Lax',
        z.enum(SAME_SITE),
      ),
    }),
  ),
  origins: z.array(z.object({ origin: z.url(), localStorage: z.array(pair).default([]) })).default([]),
})

export type SavedLogin = z.infer<typeof loginSchema>

export interface LoginOptions {
  storageState: string | undefined
  cwd: string
  secrets: Secrets
}

/** Cookies and local storage alone, which is what every stack can be given alike. */
export function readSavedLogin({ storageState, cwd, secrets }: LoginOptions): SavedLogin | undefined {
  if (!storageState) return undefined
  const path = resolve(cwd, storageState)
  const text = readInputFile(path, 'WIREBENCH_STORAGE_STATE (--storage-state)')
  let login: SavedLogin
  try {
    login = loginSchema.parse(readJson(text, basename(path)))
  } catch (error) {
    const reason =
      error instanceof z.ZodError ? z.prettifyError(error).replaceAll(/\s+/g, ' ') : messageOf(error).replace(/\.$/, '')
    throw new UsageError(
      `${path} is not a saved login: ${reason}. Save one with "npx playwright install chromium", then "npx playwright open --save-storage=login.json URL".`,
    )
  }
  for (const { name, value } of [...login.cookies, ...login.origins.flatMap(({ localStorage }) => localStorage)]) {
    secrets.addLikely({ [name]: value })
  }
  return login
}

/** A Chromium profile of this cell that holds the saved login, for a stack that cannot read the file. */
export async function profileFor({ chromium, dir, cdp, storageState }: Omit<LaunchContext, 'bin'>): Promise<string> {
  if (cdp && storageState) throw new Error('it takes a saved login only in a browser that it starts, and not over CDP')
  const profile = join(dir, '.profile')
  mkdirSync(profile, { recursive: true })
  if (!storageState) return profile

  const { cookies, origins } = loginSchema.parse(JSON.parse(readFileSync(storageState, 'utf8')))
  const playwright = await import('playwright')
  const browser = await playwright.chromium.launchPersistentContext(profile, {
    executablePath: chromium,
    args: QUIET_FLAGS,
    chromiumSandbox: hasSandbox(),
    env: { PATH: process.env.PATH ?? '', HOME: profile, TMPDIR: join(dir, '..') },
    handleSIGINT: false,
    handleSIGTERM: false,
  })
  try {
    // Chromium keeps a cookie on disk only if it has an end.
    const tomorrow = Date.now() / 1000 + A_DAY_IN_SECONDS
    await browser.addCookies(cookies.map((cookie) => (cookie.expires < 0 ? { ...cookie, expires: tomorrow } : cookie)))
    await browser.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }))
    const page = await browser.newPage()
    for (const { origin, localStorage: items } of origins) {
      await page.goto(origin)
      await page.evaluate((pairs) => pairs.forEach(({ name, value }) => localStorage.setItem(name, value)), items)
    }
    // A Chromium that closes may end before it has written its cookies. It writes them all before it answers a deletion.
    const session = await browser.newCDPSession(page)
    await session.send('Storage.clearDataForOrigin', { origin: 'http://nowhere.invalid', storageTypes: 'cookies' })
  } finally {
    await browser.close()
  }
  return profile
}
