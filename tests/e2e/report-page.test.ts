import { expect } from 'vitest'
import { agenticSchema } from '../../reporters/agentic/schema.ts'
import { benchmarkSchema } from '../../reporters/bench/schema.ts'
import { detectionSchema } from '../../reporters/detection/schema.ts'
import { fidelitySchema } from '../../reporters/fidelity/schema.ts'
import { pageOf } from '../../reporters/report/html/page.ts'
import { cellsOn, publishCells } from '../reporters/agentic/made-up.ts'
import { everySuite, measuredOnce } from '../reporters/report/outputs.ts'
import { test } from '../support/workspace.ts'
import { brightness, overflow, reportOpener, scrollers } from './report-in-browser.ts'

const agentic = measuredOnce()
const open = reportOpener()

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel)
const PHONE = { viewport: { width: 360, height: 740 } }

test('it opens alone, asks for nothing, and is drawn from report-data.json', async ({ workspace }) => {
  const { page, trouble } = await open(workspace, everySuite(agentic()))
  expect(await page.locator('main h2:not(dialog *)').allInnerTexts()).toEqual([
    'What was found',
    'Scorecards',
    // Three tasks are too few to publish.
    'Agents on tasks Investigation',
    'Fidelity',
    'Timings',
    'Detection',
    'Provenance',
  ])
  expect(await page.locator('#findings').innerText()).toContain('2 of 3 runs on paper and 1 of 3 runs on broken')
  expect(await page.locator('.scorecard').first().locator('dt').count()).toBe(12)
  expect(await page.locator('#findings').innerText()).toContain('no results of engines')
  const ids = await page.locator('.findings li, .card:not(#provenance *)').evaluateAll((all) => all.map(({ id }) => id))
  expect(new Set(['', ...ids]).size).toBe(ids.length + 1)
  const widths = await page.locator('.gallery img').evaluateAll((images) => images.map((image) => image.naturalWidth))
  expect(widths.map((width) => width > 1000)).toEqual(Array(6).fill(true))
  expect(trouble).toEqual([])
  expect(await pageOf(workspace.json('output/report-data.json'))).toBe(workspace.read('output/index.html'))
})

test('the keyboard alone opens a failure beside another stack', async ({ workspace }) => {
  const document = agentic()
  const { page, trouble } = await open(workspace, { 'agentic.json': document })
  for (let presses = 0; !(await focused(page))?.includes(' correct, '); presses++) {
    expect(presses).toBeLessThan(30)
    await page.keyboard.press('Tab')
  }
  const row = document.tasks.findIndex(({ id }) => id === 'book-upc-table')
  for (const key of [...Array(row).fill('ArrowDown'), 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key)
  const square = 'book-upc-table on broken · scripted: 0 of 1 correct, 1 blocked'
  expect(await focused(page)).toBe(square)

  await page.keyboard.press('Enter')
  const [failed, beside] = await page.getByRole('dialog').locator('.run').allInnerTexts()
  const [solved] = document.results.find(
    ({ task, stack }) => task === 'book-upc-table' && stack === 'paper',
  ).run_details
  expect(failed).toContain('stack_crashed')
  for (const text of [solved.answer, solved.rules[0].rule, solved.steps[0].tool, `${solved.site.requests} request`]) {
    expect(beside).toContain(text)
  }

  await page.keyboard.press('Escape')
  expect(await focused(page)).toBe(square)
  await page.keyboard.press('Tab')
  expect(await page.locator('.grid :focus').count()).toBe(0)

  await page.getByLabel('Only tasks with a failure').press('Space')
  const shown = await page.locator('.grid th[scope=row]:visible').allInnerTexts()
  expect(shown).toEqual(['book-upc-table', 'quote-form-submit'])
  expect(trouble).toEqual([])
})

test('an open cell has an address, which survives a reload, and Back closes it', async ({ workspace }) => {
  const { page } = await open(workspace, { 'agentic.json': agentic() })
  const dialog = page.getByRole('dialog')
  await page.getByRole('button', { name: /^book-upc-table on paper/ }).click()
  await page.reload()
  expect(await dialog.locator('.pane').first().textContent()).toMatch(/GET \/\S+ 200[^]*Result[^]*Page URL/)
  const address = page.url()
  await page.goBack()
  await dialog.waitFor({ state: 'hidden' })

  await page.goto('about:blank')
  await page.goto(address)
  await dialog.getByRole('button', { name: 'Close' }).click()
  await page.waitForURL(/#agentic-task-by-task$/)
})

test.for([
  [1280, 800, 'light', 12],
  [390, 844, 'dark', 0],
])('at %i×%i in the %s theme, the first screen has the leaders of twelve stacks', async (screen, { workspace }) => {
  const [width, height, colorScheme, rows] = screen
  const cells = Array.from({ length: 12 }, (_, stack) =>
    cellsOn(`some-stack-${stack}`, 10, (task) => ({
      tokens: 1000 * (stack + 1) + task * stack,
      duration_ms: 9000 - stack * 500 + task,
      outcome: task < stack / 3 ? 'wrong' : 'correct',
    })),
  )
  const files = { 'agentic.json': publishCells(cells.flat()).document }
  const { page } = await open(workspace, files, { viewport: { width, height }, colorScheme })
  const inView = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) =>
        all.flatMap((own) => (own.getBoundingClientRect().bottom <= innerHeight ? own.innerText : [])),
      )
  expect(await inView('.leads li')).toEqual([
    expect.stringMatching(/Most correct\s+Too close to call\s+some-stack-0,/),
    expect.stringMatching(/Cheapest\s+Clear lead\s+some-stack-0\s/),
    expect.stringMatching(/Fastest\s+Clear lead\s+some-stack-11\s/),
  ])
  expect((await inView('.overview tbody tr')).length).toBeGreaterThanOrEqual(rows)
  expect(await scrollers(page)).toEqual(width < 640 ? [] : expect.any(Array))
  for (const text of await page.locator('.findings li > p:first-child').allInnerTexts())
    expect(new Set(text.match(/some-stack-\d+/g)).size, text).toBeLessThanOrEqual(6)
})

test('it fits a phone, follows the dark theme, and can be switched', async ({ workspace }) => {
  const { page } = await open(workspace, everySuite(agentic()), { ...PHONE, colorScheme: 'dark' })
  expect(await overflow(page)).toBe(0)
  expect(await scrollers(page)).toEqual([])
  expect(await brightness(page)).toBeLessThan(50)
  await page.getByRole('button', { name: 'Switch between light and dark' }).click()
  expect(await brightness(page)).toBeGreaterThan(200)
})

const HOSTILE = `"'></template></pre></svg></script><img class=planted src=planted.png>[link](planted.html)|\n# $&${'W'.repeat(90)}`

/** Adds the text to every string that the schema lets hold it. */
function poisoned(document, schema) {
  const KEPT = ['screenshot', 'phases', 'mode', 'profiles', 'started_at']
  const poison = (value, path, spared) => {
    if (KEPT.includes(path.at(-1)) || spared.has(path.join())) return value
    if (typeof value === 'string') return value + HOSTILE
    if (value === null || typeof value !== 'object') return value
    const entries = Object.entries(value).map(([key, item]) => [key, poison(item, [...path, key], spared)])
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries)
  }
  const { issues = [] } = schema.safeParse(poison(document, [], new Set())).error ?? {}
  return poison(document, [], new Set(issues.map(({ path }) => path.join())))
}

test('hostile text stays text, in the page, its dialog and the summary', async ({ workspace }) => {
  const schemas = [agenticSchema, fidelitySchema, benchmarkSchema, detectionSchema]
  const files = Object.entries(everySuite(agentic())).map(([name, own], index) => [name, poisoned(own, schemas[index])])
  const { page, trouble } = await open(workspace, Object.fromEntries(files), PHONE)
  expect(await overflow(page)).toBe(0)
  await page.locator('.grid button').first().click()
  expect(await page.locator('dialog .run pre').first().textContent()).toContain(HOSTILE)
  expect(await page.locator('dialog h2').textContent()).toContain(HOSTILE)
  expect(await page.locator('.planted').count()).toBe(0)
  expect(await page.locator('script').count()).toBe(1)
  expect(trouble).toEqual([])

  const summary = workspace.read('output/summary.md')
  expect(summary).toContain('&lt;img class=planted')
  expect(summary).not.toMatch(/<|\[link\]\(|\n# \$/)
})

test('10,000 cells make a small page that keeps its failures and says what it left out', async ({ workspace }) => {
  const document = agentic()
  const [solved, failing] = ['catalogue-last-page', 'book-upc-table']
  const ids = Array.from({ length: 1000 }, (_, index) => `task-${index}`)
  document.results = ids.flatMap((id) =>
    document.results
      .filter(({ task }) => task === (id === 'task-999' ? failing : solved))
      .map((row) => ({
        ...row,
        task: id,
        outcomes: Object.fromEntries(Object.entries(row.outcomes).map(([outcome, runs]) => [outcome, runs * 5])),
        run_details: [1, 2, 3, 4, 5].map((run) => ({ ...row.run_details[0], run })),
      })),
  )
  document.tasks = ids.map((id) => ({ ...document.tasks[0], id }))

  const { page } = await open(workspace, { 'agentic.json': document })
  expect(workspace.read('output/index.html').length).toBeLessThan(5_000_000)
  expect(await page.locator('*').count()).toBeLessThan(12_000)
  expect(await page.locator('.card:has(.grid) > .note').innerText()).toMatch(
    /shows 750 of 1,000 tasks and holds the steps of [\d,]+ of 10,000 runs/,
  )
  await page.locator('.grid button.bad').click()
  expect(await page.locator('.pane').first().innerText()).toMatch(/stack_crashed[^]*Not in this page/)
})
