import { expect, test } from 'vitest'
import { Stuck } from '../../../fixtures/playbook/stuck.ts'
import { Driver } from '../../../setup/dialects/driver.ts'
import { ToolFailure, Unsupported } from '../../../setup/dialects/session.ts'

const CONTROLS = [
  { role: 'textbox', name: 'Name', depth: 0, ref: 'name' },
  { role: 'combobox', name: 'Size', depth: 0, ref: 'size' },
  { role: 'option', name: 'Large', depth: 1 },
  { role: 'checkbox', name: 'Gift', depth: 0, ref: 'gift' },
  { role: 'button', name: 'Send', depth: 0, ref: 'send' },
]
const PAGE = {
  url: 'http://site.test/shop/form',
  nodes: [
    ...CONTROLS,
    { role: 'listitem', name: '', depth: 0, ref: 'item' },
    { role: 'text', name: 'Plain', depth: 1 },
  ],
}
const FORM = { Name: 'Ann', Size: 'Large', Gift: true }

/** A driver over verbs that note their calls. `extra` names more verbs, and what each returns. */
function drive(extra = {}, options = {}) {
  const calls = []
  const describe = (value) =>
    Array.isArray(value)
      ? value.map((entry) => `${entry.node.ref}${entry.isSelect ? ':' : '='}${entry.value}`).join()
      : (value.ref ?? (typeof value === 'string' ? value : JSON.stringify(value)))
  const answers = { open: undefined, read: PAGE, click: undefined, fill: undefined, ...extra }
  const verbs = Object.entries(answers).map(([verb, result]) => [
    verb,
    async (...args) => {
      calls.push([verb, ...args.map(describe)].join(' '))
      return structuredClone(result)
    },
  ])
  return { page: new Driver(Object.fromEntries(verbs), options), calls }
}

async function send({ page, calls }) {
  await page.fill(FORM)
  await page.submit('Send')
  await page.read()
  return calls
}

test('a form takes one look and one fill', async () => {
  expect(await send(drive())).toEqual(['read', 'fill name=Ann,size:Large,gift=true', 'click send', 'read'])
})

test('per field, it takes one call and one fresh look for each', async () => {
  const perField = (look) => [
    look,
    'fill name=Ann',
    look,
    'fill size:Large',
    look,
    'fill gift=true',
    look,
    'click send',
    'read',
  ]
  expect(await send(drive({}, { perField: true }))).toEqual(perField('read'))
  expect(await send(drive({ readControls: { nodes: CONTROLS } }, { perField: true }))).toEqual(perField('readControls'))
})

test('per field, a select from an earlier look is still a select', async () => {
  const { page, calls } = drive({}, { perField: true })
  const view = await page.read()
  await page.fill(['Name', 'Size'].map((name) => [view.get({ name }), FORM[name]]))
  expect(calls).toContain('fill size:Large')
})

test('form-level verbs need no look first', async () => {
  const verbs = { fillByLabel: undefined, submit: undefined }
  expect(await send(drive(verbs))).toEqual([`fillByLabel ${JSON.stringify(FORM)}`, 'submit Send', 'read'])
  const perField = await send(drive(verbs, { perField: true }))
  expect(perField.slice(0, 3)).toEqual(['fillByLabel {"Name":"Ann"}', 'read', 'fillByLabel {"Size":"Large"}'])
})

test('a page that came with an action is not asked for again, unless the playbook insists', async () => {
  const { page, calls } = drive({ open: PAGE, click: PAGE })
  await page.open(PAGE.url)
  await page.click({ name: 'Send' })
  await page.read()
  await page.reread()
  await page.open('../next')
  expect(calls).toEqual([`open ${PAGE.url}`, 'click send', 'read', 'open http://site.test/next'])
})

test('a look from before a fill is never read as the page', async () => {
  const { page, calls } = drive()
  await page.fill({ Name: 'Ann' })
  await page.read()
  expect(calls).toEqual(['read', 'fill name=Ann', 'read'])
})

test('a target is looked for in ever fuller looks, and a partial look is never read as the page', async () => {
  const hidden = { nodes: [{ role: 'option', name: 'Hidden', depth: 0, ref: 'hidden' }] }
  const { page, calls } = drive({ readControls: { nodes: CONTROLS }, readAll: hidden, search: { nodes: [] } })
  await page.click({ name: 'Plain' })
  expect(calls.splice(0)).toEqual(['readControls', 'read', 'click item'])
  await page.click({ name: 'Hidden' })
  expect(calls.splice(0)).toEqual(['readControls', 'read', 'readAll', 'click hidden'])
  await page.search('Plain')
  expect((await page.read()).text).toContain('Plain')
  expect(calls).toEqual(['search Plain', 'read'])
})

test('what the stack did not show leaves the playbook stuck, and what it lacks is unsupported', async () => {
  const { page, calls } = drive({ screenshot: undefined })
  await expect(page.click({ role: 'button', name: 'Pay' })).rejects.toThrow(
    new Stuck('the page shows no button "Pay"', { wanted: 'Pay' }),
  )
  await expect(page.click({ name: 'Large' })).rejects.toThrow(
    new Stuck('the stack gave no reference for the option "Large"', { wanted: 'Large' }),
  )
  await expect(page.screenshot()).rejects.toThrow(Stuck)
  await expect(page.hover({ name: 'Send' })).rejects.toThrow(Unsupported)
  expect(calls).toEqual(['read', 'screenshot'])
})

test.for([
  ['the page', PAGE, true],
  ['a page that it redirected to', { ...PAGE, url: 'http://site.test/login' }, true],
  ['a page with no address', { nodes: PAGE.nodes }, true],
  ['a blank tab', { url: 'about:blank', nodes: [] }, false],
  ["the browser's error page", { ...PAGE, url: 'chrome-error://chromewebdata/' }, false],
  ['the page from before', { url: 'http://site.test/before', nodes: [] }, false],
  ['nothing', { nodes: [] }, false],
])('after a failed open, the next look decides: %s', async ([, shown, arrived]) => {
  const failure = new ToolFailure('open', 'No.')
  const open = async (url) => (url === PAGE.url ? Promise.reject(failure) : { url, nodes: [] })
  const page = new Driver({ open, read: async () => shown }, { looksPastFailedOpen: true })
  await page.open('http://site.test/before')
  await page.open(PAGE.url)
  expect(await page.read().catch((error) => error)).toEqual(
    arrived ? expect.objectContaining({ nodes: PAGE.nodes }) : failure,
  )
})

test('where an open is itself what is measured, its failure is final', async () => {
  const page = new Driver({ open: () => Promise.reject(new ToolFailure('open', 'Timeout 5000ms exceeded')) })
  await expect(page.open(PAGE.url)).rejects.toThrow(ToolFailure)
})

test('where only what is on the screen has a reference, it scrolls down and up to each control', async () => {
  const screens = [CONTROLS.slice(-1), [], CONTROLS.slice(0, 1)]
  const done = []
  let screen = 0
  const page = new Driver({
    read: async () => ({ nodes: screens[screen] }),
    scrollPage: async (steps) => void (screen = Math.min(2, Math.max(0, screen + steps))),
    fill: async ([{ node }]) => void done.push(`${node.ref} on ${screen}`),
    click: async ({ ref }) => void done.push(`${ref} on ${screen}`),
  })
  await page.fill({ Name: 'Ann' })
  await page.submit('Send')
  expect(done).toEqual(['name on 2', 'send on 0'])
})
