import { readFileSync, rmSync } from 'node:fs'
import sharp from 'sharp'
import { expect, onTestFinished } from 'vitest'
import { detectionSchema } from '../../reporters/detection/schema.ts'
import { startOwlStandIn } from '../setup/browsers/owl-stand-in.ts'
import { FULL_CHROMIUM } from '../support/quick-chromium.ts'
import { editing } from '../support/stacks.ts'
import { startedOnce } from '../support/started-once.ts'
import { test } from '../support/workspace.ts'

test('the local page measures browsers, OS profiles and a stack with no dialect', async ({ workspace }) => {
  Object.assign(workspace.env, FULL_CHROMIUM)
  const settings = await workspace.settings()
  const owl = await startOwlStandIn(settings)
  onTestFinished(() => owl.close())
  // Playwright MCP, with its ways to read renamed, so that no dialect matches and none can be learned.
  const server = await startedOnce(workspace, 'playwright')
  workspace.config({ stacks: [editing('foreign', server, 'browser_(snapshot|evaluate)', 'look')] })

  const browsers = 'playwright,playwright-stealth,puppeteer-stealth,owl'
  const { exitCode, all } = await workspace.command(
    ['detection', '--browsers', browsers, '--stacks', 'foreign'],
    owl.env,
  )
  expect(exitCode, all).toBe(0)
  expect(workspace.leftovers()).toEqual([])
  expect(owl.openContexts()).toBe(0)

  const report = detectionSchema.parse(workspace.json('output/report.json'))
  const local = Object.fromEntries(report.arms.map((arm) => [arm.id, arm.local]))
  expect(local.playwright).toMatchObject({
    stable: true,
    findings: { bot: true, signals: expect.arrayContaining(['detectWebDriver']), canvas_hash: expect.any(String) },
  })
  for (const id of ['playwright-stealth', 'puppeteer-stealth'])
    expect(local[id]).toMatchObject({ stable: true, findings: { bot: false, signals: [] } })
  expect(local['mcp-foreign']).toMatchObject({ findings: { bot: true }, screenshot: null })
  expect(report.shared_fingerprints.local.find((group) => group.includes('playwright'))).toContain('mcp-foreign')
  expect(report).toMatchObject({
    owl_version: '0.0.0-stand-in',
    puppeteer_stealth_version: '2.11.2',
    creepjs_url: null,
  })

  const profiles = owl.calls.flatMap(({ os }) => os ?? [])
  expect(profiles).toEqual(['windows', 'windows', 'macos', 'macos', 'linux', 'linux'])
  for (const [os, entries] of Object.entries(report.profiles)) {
    expect(entries.owl.screenshot).toBe(`screenshots/owl-${os}.webp`)
    const { status, screenshot, ...fields } = entries.playwright_stealth
    expect([status, screenshot]).toEqual(['not_run', 'screenshots/playwright-stealth.webp'])
    expect(new Set(Object.values(fields))).toEqual(new Set(['unknown']))
  }

  const picture = readFileSync(workspace.path('output/screenshots/playwright.webp'))
  expect(await sharp(picture).metadata()).toMatchObject({ format: 'webp', width: 1920, height: 1080 })
  rmSync(workspace.path('output/screenshots'), { recursive: true })
  expect((await workspace.suite('detection', { WIREBENCH_REPLAY: 'latest' })).exitCode).toBe(0)
  expect(workspace.json('output/report.json').arms).toEqual(report.arms)
  expect(readFileSync(workspace.path('output/screenshots/playwright.webp')).equals(picture)).toBe(true)
})
