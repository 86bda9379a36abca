import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { writeReport } from '../../reporters/report/write.ts'
import { ensureChromium, QUIET_FLAGS } from '../../setup/process/chromium.ts'
import { Scope } from '../../setup/process/scope.ts'
import { SUITES } from '../../specs/suites.ts'
import { outputOf } from '../reporters/report/outputs.ts'
import { SHELL } from '../support/quick-chromium.ts'

/** Starts one browser for a test file, and gives its `open`. */
export function reportOpener() {
  let browser
  let scope

  beforeAll(async () => {
    scope = new Scope()
    const executablePath = await ensureChromium({ chromeBin: SHELL ?? process.env.CHROME_BIN, cwd: process.cwd() })
    browser = await chromium.launch({ executablePath, args: QUIET_FLAGS, env: scope.env() })
  })

  afterAll(async () => {
    await browser.close()
    await scope.close()
  })

  /** Opens a copy of index.html that has no other file beside it. `trouble` gathers its requests and errors. */
  async function open(workspace, files, options = {}) {
    await writeReport(SUITES, outputOf(workspace, files))
    expect(workspace.json('output/publish-readiness.json').left_out).toEqual([])
    const url = pathToFileURL(workspace.write('alone/index.html', workspace.read('output/index.html'))).href
    const page = await browser.newPage(options)
    onTestFinished(() => page.close())
    const trouble = []
    page.on(
      'request',
      (request) => request.url() !== url && !request.url().startsWith('data:') && trouble.push(request.url()),
    )
    page.on('console', (message) => trouble.push(message.text()))
    page.on('pageerror', (error) => trouble.push(error.message))
    await page.goto(url)
    return { page, trouble }
  }

  return open
}

export const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth)
export const scrollers = (page) =>
  page
    .locator('.scroll')
    .evaluateAll((all) => all.flatMap((own) => (own.scrollWidth > own.clientWidth ? own.ariaLabel : [])))
export const brightness = (page) =>
  page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)))
