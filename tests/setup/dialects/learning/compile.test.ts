import { expect, test } from 'vitest'
import { compile } from '../../../../setup/dialects/learning/compile.ts'
import { play } from '../../../../setup/dialects/play.ts'
import { sessionOf } from '../../../../setup/dialects/session.ts'
import { serverOf, tool } from './made-up-server.ts'

const dialect = compile({
  start: [],
  address: 'css',
  keys: 'snake',
  looks: {
    read: { step: { tool: 'html', args: {} }, reader: 'html' },
    shadow: { step: { tool: 'run', args: { code: '{script}' } }, reader: 'script' },
  },
  otherReads: {},
  moves: {
    open: { steps: [] },
    click: { steps: [{ tool: 'click', args: { css: '{target}' } }] },
    check: { steps: [{ tool: 'check', args: {} }] },
    press: { steps: [{ tool: 'press', args: { value: '{key}' } }] },
    select: { steps: [{ tool: 'select', args: { css: '{target}', value: '{value}' } }] },
  },
})

async function callsFor(html, playbook, stop = null) {
  const answers = [html].flat()
  const inShadow = `<body data-page-url='http://a/'><pay-box><template shadowrootmode='open'><button>Pay</button></template></pay-box></body>`
  const { client, calls } = serverOf([
    tool('html', '', {}, () => (answers.length > 1 ? answers.shift()() : `<body>${answers[0]}</body>`)),
    tool('run', '', {}, () => inShadow),
    tool('click'),
    tool('press'),
    tool('check', '', {}, () => Promise.reject(new Error('not a checkbox'))),
    tool('select', '', {}, ({ value }) => value || Promise.reject(new Error('value is required'))),
  ])
  expect(await play({ url: 'http://a/', playbook, dialect }, sessionOf(client))).toMatchObject({ stop })
  return calls.map(({ name, args }) => args.value ?? args.css ?? name)
}

test.for([
  ['<button id="pay">Pay</button>', ['html', '#pay']],
  ['<pay-box></pay-box>', ['html', 'run', 'body > pay-box:nth-of-type(1) >>> button:nth-of-type(1)']],
  ['<pay-box> <pay-way>Card</pay-way></pay-box>', ['html', 'run', expect.stringContaining('>>>')]],
  ['<p></p><div>Pay</div><p></p>', ['html', 'run', expect.stringContaining('>>>')]],
])(
  'our script reads a page only if its markup hints at a shadow root or was parsed anew: %s',
  async ([html, expected]) => {
    expect(await callsFor(html, (page) => page.submit('Pay'))).toEqual(expected)
  },
)

test('an option whose empty value is refused is asked for by its label', async () => {
  const html = '<select aria-label="Post"><option value="">None</option></select>'
  expect(await callsFor(html, (page) => page.fill({ Post: 'None' }))).toEqual(['html', '', 'None'])
})

test.for([
  ['false', ['html', 'check', '#news']],
  ['true', ['html', 'check']],
])('a box that the tool for checkboxes refuses is clicked if need be: checked is %s', async ([state, expected]) => {
  const html = `<button id="news" role="checkbox" aria-checked="${String(state)}">News</button>`
  expect(await callsFor(html, (page) => page.fill({ News: true }), { if_wrong: true })).toEqual(expected)
})

test('a look that the next page cuts short is made again', async () => {
  const answers = [() => Promise.reject(new Error('stale element reference')), '<button id="pay">Pay</button>']
  expect(await callsFor(answers, (page) => page.submit('Pay'))).toEqual(['html', 'html', '#pay'])
})

test("Backspace has WebDriver's name", async () => {
  expect(await callsFor('', (page) => page.press('Backspace'))).toEqual(['BACK_SPACE'])
})

test('a frame that cannot be entered is read from the page that is written in its tag', async () => {
  const html = '<iframe srcdoc="&lt;p&gt;Your code is &lt;b&gt;4471&lt;/b&gt;&lt;/p&gt;"></iframe>'
  await callsFor(html, async (page) => expect((await page.read()).match(/code is (\d+)/)).toBe('4471'))
})
