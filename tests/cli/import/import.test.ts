import { join } from 'node:path'
import { expect } from 'vitest'
import { importRecordings } from '../../../cli/import/import.ts'
import { parseTasks } from '../../../setup/config/tasks-file.ts'
import { test } from '../../support/workspace.ts'

const finished = (yaml) =>
  parseTasks(yaml.replaceAll('- todo:', '- wait:').replaceAll('# check:', 'check:'), 'tasks.yaml').map(
    ({ entry }) => entry,
  )

test("a recording that Chromium 156's Recorder made becomes steps, less its password", () => {
  const { yaml, notes } = importRecordings([join(import.meta.dirname, 'data/cancel-an-order.json')])
  expect(finished(yaml)).toMatchObject([{ id: 'cancel-an-order', url: 'http://localhost:3000/login' }])
  expect(finished(yaml)[0].steps).toEqual([
    { fill: { Email: 'ann@x.test' } },
    { fill: { Password: '${PASSWORD}' } },
    { press: 'Enter' },
    { wait: expect.stringMatching(/^step 10 .* tr:nth-of-type\(2\) a, .*led to .*\/orders\/17$/) },
    { fill: { 'Reason *': 'Ordered twice, sorry: #2' } },
    { click: 'Refund me' },
    { fill: { 'Refund to': 'voucher' } },
    { click: { contains: 'Show the cancellation' } },
    { click: { role: 'button' } },
  ])
  expect(notes.join()).toMatch(/step 10 .*set PASSWORD/)
  expect(() => parseTasks(yaml, 'tasks.yaml')).toThrow(/tasks\.yaml:9: steps: the recording left a step/)
})

const click = (...selectors) => ({ type: 'click', selectors, offsetX: 1, offsetY: 1 })
const change = (value, ...selectors) => ({ type: 'change', value, selectors })
const key = (name) => ({ type: 'keyDown', key: name })
const open = (url) => ({ type: 'navigate', url })
const todo = (words) => ({ wait: expect.stringContaining(words) })

test.for([
  [[click(['aria/Save', 'aria/[role="generic"]'])], [{ click: 'Save' }]],
  [[click(['aria/Order 17', 'aria/View'])], [{ click: { name: 'View', after: 'Order 17' } }]],
  [[click('aria/Search[role="button"]')], [{ click: { name: 'Search', role: 'button' } }]],
  [[click(['aria/#news'])], [{ click: { name: '#news' } }]],
  [[change('a', ['aria/Billing', 'aria/City'])], [todo('types "a" into')]],
  [[change('a', 'aria/A'), key('Backspace'), change('007', 'aria/A')], [{ fill: { A: '007' } }]],
  [[change('a\n"b": c\n', 'aria/null')], [{ fill: { null: 'a\n"b": c\n' } }]],
  [
    [change('', 'aria/A'), key('Tab'), key(' ')],
    [{ fill: { A: '' } }, { press: 'Tab' }, { press: 'Space' }],
  ],
  [
    [key('Control'), key('k'), { type: 'keyUp', key: 'Control' }, key('Escape')],
    [{ press: 'Control+k' }, { press: 'Escape' }],
  ],
  [
    [open('http://h/a?b#c'), open('http://h.example/')],
    [{ open: '/a?b#c' }, { open: 'http://h.example/' }],
  ],
  [
    [{ ...click('aria/A'), target: 'http://h/new' }, click('aria/B')],
    [{ tab: 'new' }, { click: 'A' }, todo('earlier tab'), { click: 'B' }],
  ],
  [
    [
      { ...click('aria/A'), button: 'secondary' },
      { ...click('aria/A'), type: 'doubleClick' },
    ],
    [todo('another button'), todo('doubleClick')],
  ],
  [[{ type: 'waitForElement', selectors: ['text/Saved'] }], [{ wait: 'Saved' }]],
  [[{ type: 'waitForElement', selectors: ['text/Saving'], visible: false }], [todo('waits for more')]],
])('%j is imported as %j', ([recorded, steps], { workspace }) => {
  const flow = { title: 'Pay: #1', steps: [open('chrome://new-tab-page/'), open('http://h/'), ...recorded] }
  const { yaml } = importRecordings([workspace.write('Café (1).json', `\ufeff${JSON.stringify(flow)}`)])
  const [{ id, prompt, url, steps: imported }] = finished(yaml)
  expect([id, prompt, url, imported]).toEqual(['cafe-1', 'Pay: #1', 'http://h/', steps])
})

test.for([
  ["const puppeteer = require('puppeteer');", /is a script\. In the Recorder, choose Export, then JSON/],
  ['{ "log": {} }', /is not a recording from Chrome's Recorder: Recording is missing `title`/],
  ['{ "title": "a", "steps": [] }', /opens no http/],
])('%s is refused', ([text, message], { workspace }) => {
  expect(() => importRecordings([workspace.write('a.json', text)])).toThrow(message)
})
