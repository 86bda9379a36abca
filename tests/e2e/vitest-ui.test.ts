import { readdirSync } from 'node:fs'
import { chromium } from 'playwright'
import sharp from 'sharp'
import { expect, onTestFinished } from 'vitest'
import { ensureChromium, QUIET_FLAGS } from '../../setup/process/chromium.ts'
import { editing } from '../support/stacks.ts'
import { startedOnce } from '../support/started-once.ts'
import { test } from '../support/workspace.ts'

const PATIENTLY = { timeout: 90_000 }

test('a red cell tells its story in the UI, and rerunning it there publishes nothing', async ({ workspace }) => {
  const picture = await sharp({ create: { width: 64, height: 48, channels: 3, background: 'teal' } })
    .png()
    .toBuffer()
  const image = JSON.stringify({ type: 'image', mimeType: 'image/png', data: picture.toString('base64') })
  // In the one answer that holds the code, the stack changes the code and adds a picture.
  const find = String.raw`(\{"type":"text".*)\b[A-Z]{2}-\d\w{5}\b`
  workspace.config({
    stacks: [editing('garbled', await startedOnce(workspace, 'playwright'), find, `${image},$1QX-123456`)],
  })
  const running = workspace.vitest(['--ui', '--watch', '--open=false', '--project=agentic'], {
    AGENTIC_STACKS: 'garbled',
    AGENTIC_TASKS: 'quote-form-submit',
  })
  let output = ''
  running.stdout.on('data', (data) => (output += data))
  onTestFinished(async () => {
    running.kill('SIGINT')
    await running
  })
  await expect.poll(() => output, PATIENTLY).toContain('Wrote ')
  await expect
    .poll(() => output, PATIENTLY)
    .toMatch(/The agentic run is an investigation.*\n +whole_task_sets: Single tasks were picked by id/)
  const published = workspace.read('output/agentic.json')

  const browser = await chromium.launch({
    executablePath: await ensureChromium(await workspace.settings()),
    args: QUIET_FLAGS,
  })
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 1400, height: 1700 } })
  page.setDefaultTimeout(PATIENTLY.timeout)
  await page.goto(/http:\/\/localhost:\S+/.exec(output)[0])
  await page.getByText('garbled · scripted').first().click()
  await page.getByText(/Image from call/).waitFor()

  const shown = await page.locator('body').innerText()
  expect(shown).toMatch(/expected that the answer's only code is \w\w-\w{6}/)
  expect(shown).toMatch(/Expected: "\w\w-\w{6}"\s+Received: "QX-123456"/)
  expect(shown).toMatch(/1\. browser_navigate.* bytes.* tokens[^]*2\. browser_snapshot[^]*3\. browser_fill_form/)
  expect(shown).toMatch(/accepted quote \{"name":"/)
  expect(
    await page
      .locator('img[src^="data:image/png"]')
      .first()
      .evaluate((image) => image.naturalWidth),
  ).toBe(64)

  const ink = await page
    .getByRole('note')
    .first()
    .evaluate((note) => getComputedStyle(note).color)
  expect(Math.max(...ink.match(/\d+/g).map(Number))).toBeLessThan(100)

  await page.getByText('garbled · scripted').first().hover()
  await page.getByTestId('btn-run-test').last().click()
  await expect.poll(() => output, PATIENTLY).toContain('scratch run')
  expect(workspace.read('output/agentic.json')).toBe(published)
  expect(readdirSync(workspace.path('output/runs'))).toEqual([
    expect.not.stringContaining('scratch'),
    expect.stringContaining('scratch'),
  ])
})
