import { expect, test } from 'vitest'
import { compile } from '../../../../setup/dialects/learning/compile.ts'
import { play } from '../../../../setup/dialects/play.ts'
import { sessionOf } from '../../../../setup/dialects/session.ts'
import { serverOf, tool } from './made-up-server.ts'

const dialect = compile({
  start: [],
  address: 'css',
  looks: {
    read: { step: { tool: 'html', args: {} }, reader: 'html' },
    shadow: { step: { tool: 'run', args: { code: '{script}' } }, reader: 'script' },
  },
  otherReads: {},
  moves: {
    open: { steps: [] },
    click: { steps: [{ tool: 'click', args: { css: '{target}' } }] },
    select: { steps: [{ tool: 'select', args: { css: '{target}', value: '{value}' } }] },
  },
})

async function callsFor(html, playbook) {
  const inShadow = `<body data-page-url='http://a/'><pay-box><template shadowrootmode='open'><button>Pay</button></template></pay-box></body>`
  const { client, calls } = serverOf([
    tool('html', '', {}, () => `<body>${html}</body>`),
    tool('run', '', {}, () => inShadow),
    tool('click'),
    tool('select', '', {}, ({ value }) => value || Promise.reject(new Error('value is required'))),
  ])
  expect(await play({ url: 'http://a/', playbook, dialect }, sessionOf(client))).toMatchObject({ stop: null })
  return calls.map(({ name, args }) => args.value ?? args.css ?? name)
}

test.for([
  ['<button id="pay">Pay</button>', ['html', '#pay']],
  ['<pay-box></pay-box>', ['html', 'run', 'body > pay-box:nth-of-type(1) >>> button:nth-of-type(1)']],
])('our script reads a page only if its markup has a hollow element: %s', async ([html, expected]) => {
  expect(await callsFor(html, (page) => page.submit('Pay'))).toEqual(expected)
})

test('an option whose empty value is refused is asked for by its label', async () => {
  const html = '<select aria-label="Post"><option value="">None</option></select>'
  expect(await callsFor(html, (page) => page.fill({ Post: 'None' }))).toEqual(['html', '', 'None'])
})
