import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright'
import { expect, onTestFinished } from 'vitest'
import { drawHistory } from '../../reporters/history/draw.ts'
import { addEntry, storedOf } from '../../reporters/history/store.ts'
import { ensureChromium, QUIET_FLAGS } from '../../setup/process/chromium.ts'
import { costing, failing, measure } from '../reporters/history/made-up.ts'
import { test } from '../support/workspace.ts'

test('the command joins folders, and the page sorts, filters and keeps both in its address', async ({ workspace }) => {
  const hostile = 'x<img src=x>'
  await measure(workspace, 'dear', '1', { tasks: 30, fieldsOf: costing(2), output: 'one' })
  await measure(workspace, 'cheap', hostile, {
    tasks: 30,
    fieldsOf: (task) => costing(1, failing(15)(task))(task),
    output: 'two',
  })
  // Only entries are left, as in a folder that was published without its evidence.
  for (const folder of ['one', 'two']) workspace.remove(`${folder}/agentic.json`)
  const { exitCode, all } = await workspace.wirebench(['history', 'one', 'two', '--output', 'site'])
  expect([exitCode, all]).toEqual([0, expect.stringContaining('Entries drawn: 2. New: 2.')])

  const browser = await chromium.launch({
    executablePath: await ensureChromium(await workspace.settings()),
    args: QUIET_FLAGS,
  })
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } })
  await page.goto(pathToFileURL(workspace.path('site/history.html')).href)
  const rows = async () =>
    (await page.locator('.board > table tbody tr').allTextContents()).map((row) => row.replaceAll(/\s+/g, ' '))
  expect(await rows()).toEqual([expect.stringMatching(/^1 dear/), expect.stringContaining(`2 cheap ${hostile}`)])

  await page.getByRole('button', { name: 'Task tokens' }).click()
  await page.getByLabel('Set').selectOption('forms')
  await page.reload()
  expect(await rows()).toEqual([expect.stringMatching(/^1 cheap.*8\/15/), expect.stringMatching(/^2 dear.*15\/15/)])
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0)
})

test('1,000 entries of 90 tasks are drawn in seconds', async ({ workspace }) => {
  const { entry } = await measure(workspace, 'stack-0', '0.0', { tasks: 90, fieldsOf: costing(1) })
  for (let n = 1; n < 1000; n++) {
    const text = JSON.stringify(entry)
      .replaceAll('stack-0', `stack-${n % 20}`)
      .replaceAll('"0.0"', `"1.${n}"`)
    const copy = JSON.parse(text)
    copy.harness.run_id += n
    addEntry(workspace.path('output'), storedOf(copy))
  }
  const before = process.cpuUsage()
  const { entries, trends } = await drawHistory(workspace.path('output'))
  expect([entries, trends.length, trends[0].releases.length]).toEqual([1000, 20, 50])
  expect(process.cpuUsage(before).user / 1e6).toBeLessThan(20)
})
