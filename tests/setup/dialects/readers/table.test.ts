import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { parseHTML } from 'linkedom'
import { describe, expect, test } from 'vitest'
import { View } from '../../../../fixtures/playbook/view.ts'
import { mergeViews, READER_IDS, READERS } from '../../../../setup/dialects/readers/table.ts'

// Each file is a real server's whole answer on ../data/page.html.
const answer = (name) => readFileSync(join(import.meta.dirname, 'data', `${name}.txt`), 'utf8')
const read = (id, text, address = READERS[id].addresses[0]) => new View(READERS[id].read(text, address))

describe.for([
  ['aria', '../../data/playwright-0.0.86'],
  ['list', '../../data/chrome-devtools-1.13.0'],
  ['list', '../../data/agent-browser-0.41.2'],
  ['list', 'lightpanda-tree'],
  ['html', 'lightpanda-html'],
  ['html', 'executeautomation-get-visible-html'],
  ['script', 'executeautomation-evaluate'],
  ['script', 'puppeteer-evaluate'],
])('%s reads %s', ([id, file]) => {
  test.for([
    ['as it is', (text) => text],
    [
      'in a JSON envelope',
      (text) => JSON.stringify({ ok: true, data: { content: text, refs: { e1: { role: 'link' } } } }),
    ],
    ['in a JSON string, twice', (text) => `Result:\n${JSON.stringify(JSON.stringify(text))}`],
  ])('%s', ([, wrap]) => {
    const view = read(id, wrap(answer(file)))
    const ref = expect.any(String)
    expect(view.get({ role: 'heading' }).name).toBe(`Say "hi": it's \\ fine`)
    expect(view.lines).toContain('Text with "quotes" [ref=e99] and a colon: here')
    expect(view.after('UPC')).toBe('0042')
    expect(view.all({ role: 'link' })).toMatchObject([
      { name: 'Next: “page” £5', ref },
      { name: '/docs/', ref },
    ])
    expect(view.nodes.filter(({ checked }) => checked)).toMatchObject([{ role: 'checkbox', name: 'Ticked', ref }])
    expect(view.nodes.filter(({ disabled }) => disabled)).toMatchObject([{ role: 'radio', name: 'Off limits' }])
    expect(view.find({ role: 'textbox', name: 'Name' })?.value).toBe(`Ann "Nan" O'Neil: 2`)
    expect(view.find({ role: 'textbox', name: 'When' })).toMatchObject({ ref })
    expect(view.optionsOf(view.get({ name: 'Size' })).map(({ name }) => name)).toEqual(['a: b', 'Large'])
  })
})

test.for([
  ['uid=1_2 link "Go on"', '1_2'],
  ['- link "Go on" [ref=e1]', 'e1'],
  ['[12]<a>Go on</a>', '12'],
  ['*[12]<a href=/x />\n\tGo on', '12'],
  ['[]Some text\n[12] [href="/x"] <a>Go on</a>', '12'],
  ['12[:]<a>Go on</a>', '12'],
  ['@e1 [a] "Go on"', '@e1'],
  ['@e1 [a] title="Go on"', '@e1'],
  ["12 link 'Go on'", '12'],
  ["[a51] link 'Go on', clickable, url='/x'", 'a51'],
  ['[0-12] link: Go on', '0-12'],
  ['3. link "Go on" (href=/x)', '3'],
  ['e4: Link "Go on"', 'e4'],
  ['link "Go on" [ref_7] href="/x"', 'ref_7'],
  ['- link "Go on" @e9', '@e9'],
  ['  link "Go on" [14]', '14'],
  ['[5] a "Go on" -> /x', '5'],
  ['[5] link Go on', '5'],
  ['[5] [link] Go on', '5'],
  ['[5] "Go on" (link)', '5'],
  ['│  ├─ link "Go on" ref=n5', 'n5'],
])('a list may spell a link %j', ([line, ref]) => {
  const view = read('list', `Elements:\n${line}\n32 results\nSearch`)
  expect(view.all({ role: 'link' })).toMatchObject([{ name: 'Go on', ref }])
  expect(view.nodes.slice(-2)).toMatchObject([
    { role: 'text', name: '32 results' },
    { role: 'text', name: 'Search' },
  ])
})

test.for([
  [{ role: 'WebArea', children: [{ role: 'link', name: 'Go on', ref: 'e1' }] }, 'ref', 'e1'],
  [{ elements: [{ index: 0, tag: 'a', text: 'Go on', attributes: { href: '/x' } }] }, 'index', '0'],
  [{ links: [{ text: 'Go on', selector: '#go' }] }, 'css', '#go'],
  [[{ tagName: 'A', innerText: 'Go on', xpath: '//a[1]' }], 'xpath', '//a[1]'],
  [{ nodes: [{ backendDOMNodeId: 9, role: { value: 'link' }, name: { value: 'Go on' } }] }, 'index', '9'],
  [{ text: 'Intro\nGo on', elements: [{ type: 'link', label: 'Go on', id: 'n2' }] }, 'text', 'Go on'],
])('JSON may give a link as %j', ([value, address, ref]) => {
  const json = JSON.stringify(value, null, 1)
  for (const text of [json, `Found: ${json}\nDone.`, `Here:\n\`\`\`json\n${json}\n\`\`\``, JSON.stringify(json)])
    expect(read('json', text, address).all({ role: 'link' })).toMatchObject([{ name: 'Go on', ref }])
})

test("a real server's JSON gives each control its role, name and number", () => {
  const { nodes } = read('json', answer('lightpanda-interactiveElements'), 'index')
  expect(nodes.slice(4).map(({ role, name, ref }) => `${ref} ${role} ${name}`)).toEqual([
    '19 radio Off limits',
    '20 textbox Name',
    '21 textbox Notes',
    '23 textbox When',
    '24 combobox Size',
  ])
})

test('a list of tags names a field by its label, and a link by its image', () => {
  const lines = `[0] [link href="a"] <a>[link]</a>
[1] [image alt="Cover"] <img>Cover</img>
[2] [link href="b" new-window] <a>Terms</a>
[3] [label for="gift"] <label>Gift</label>
[4] [checkbox checked name="g" id="gift"] <input>[input]</input>
[5] [text id="q"] <input>[placeholder: Town]</input>`
  expect(read('list', lines, 'index').all({ role: ['link', 'checkbox', 'textbox'] })).toMatchObject([
    { role: 'link', name: 'Cover', ref: '0' },
    { role: 'link', name: 'Terms', ref: '2', url: 'b' },
    { role: 'checkbox', name: 'Gift', ref: '4', checked: true },
    { role: 'textbox', name: 'Town', ref: '5' },
  ])
})

test('Markdown gives text, cells, images and links', () => {
  const view = read('markdown', answer('lightpanda-markdown'))
  expect(view.lines).toContain('Text with "quotes" [ref=e99] and a colon: here')
  expect(view.after('UPC')).toBe('0042')
  expect(view.get({ role: 'img' }).name).toBe('A cover')
  expect(view.get({ name: '/docs/' }).ref).toBe('a[href="http://127.0.0.1:8899/docs/"], a[href="/docs/"]')
})

test('text from one tool takes in the controls from another, in their places', () => {
  const text = READERS.text.read(answer('vibium-get-text'), 'text')
  const view = new View(mergeViews(text, READERS.list.read(answer('vibium-map'), 'ref')))
  expect(view.nodes.slice(3, 5)).toMatchObject([
    { role: 'link', name: 'Next: “page” £5', ref: '@e1' },
    { role: 'link', name: '/docs/', ref: '@e2' },
  ])
  expect(view.after('UPC')).toBe('0042')
  expect(view.get({ name: 'Size' })).toMatchObject({ control: 'select', ref: '@e9' })
})

test('radio buttons with no names take the lines below their legend, and no others', () => {
  const controls = READERS.list.read(
    '@e1 [input type="radio"] name="Room"\n@e2 [input type="radio"]\n@e3 [button] "Go"',
    'ref',
  )
  const merged = (text) => new View(mergeViews(READERS.text.read(text, 'text'), controls))
  expect(merged('Room\nStudio\nHall\nGo').get({ role: 'radio', name: 'Hall' }).ref).toBe('@e2')
  expect(merged('Studio\nHall\nA note\nAnother\nGo').seek({ role: 'radio', name: 'Studio' })?.role).not.toBe('radio')
})

test('a selector made from stripped HTML finds its element in the whole page', () => {
  const whole = `<html><body><script>1</script><div class="a"><style>a{}</style><a href="/x">One</a><a href="/x">Two</a></div>
<div><p hidden><button>Hidden</button></p><p><button id="2 b">Three</button><button name="n">Four</button></p></div></body></html>`
  const bare = whole.replaceAll(/<(script|style)>.*?<\/\1>/g, '')
  const { document } = parseHTML(whole)
  for (const shown of [whole, bare, bare.replaceAll(/ \w+="[^"]*"/g, ''), bare.replaceAll(/<\/?(html|body)>/g, '')]) {
    const found = read('html', shown).nodes.filter(({ role }) => role === 'text')
    expect(found.map(({ ref }) => Array.from(document.querySelectorAll(ref), (one) => one.textContent))).toEqual([
      ['One'],
      ['Two'],
      ['Three'],
      ['Four'],
    ])
  }
})

test("HTML may carry a server's own numbers", () => {
  const { nodes } = read('html', '<a id="5" href="/x">One</a>\n<button data-ref="6" id="go">Two</button>', 'index')
  expect(nodes.filter(({ role }) => role !== 'text').map(({ ref }) => ref)).toEqual(['5', '6'])
})

test.for(READER_IDS.slice(0, -1))('%s takes no message for a page', (id) => {
  for (const text of [
    '',
    'Navigated to http://site.test/',
    'Error: no page is open',
    '{"ok":true}',
    '- Page URL: about:blank',
  ])
    expect(READERS[id].read(text, READERS[id].addresses[0]), text).toBeUndefined()
})

test.for(READER_IDS)('%s is not held up by hostile text', (id) => {
  const parse = (text) => READERS[id].read(text, READERS[id].addresses[0])
  const starts = ['', '[1]<a ', "1 link '", '1 link "a" ', '<p></p>', "<body data-page-url='a:'>", '[', '# ']
  const units = ['a', ' ', '"', '\\', '[', '![a](', '\n', "' a", ' a="', ' a=[', ': [', '<div>']
  for (const start of starts) {
    for (const unit of units) {
      const text = start + unit.repeat((unit === '<div>' ? 20_000 : 100_000) / unit.length)
      // The limit only turns a hang into a failure.
      expect(() => runInNewContext('parse(text)', { parse, text }, { timeout: 10_000 }), start + unit).not.toThrow()
    }
  }
})

test.for([
  ['<div role="gridcell"><b>Oslo</b></div>', ['gridcell Oslo', 'text Oslo']],
  ['<p class="note hide">One</p><div class="d-none">Two</div>', []],
  ['<div class="hidden md:flex">One</div><div class="overflow-hidden">Two</div>', ['text One', 'text Two']],
  ['<div class="hide" style="display: block">One</div>', ['text One']],
  ['<div aria-hidden="true">One</div><div aria-hidden="true" role="presentation">Two</div>', ['text Two']],
  ['<span class="bin"></span><span class="spacer"></span><span></span>', ['img ']],
  ['<div role="application" style="visibility: hidden">One</div>', ['application ', 'text One']],
  ['<div class="hidden" style="">One</div>', ['text One']],
  ['<input type="file">', ['button Choose File']],
])('the markup %s is read as %j', ([html, expected]) => {
  expect(read('html', `<body>${String(html)}</body>`).nodes.map(({ role, name }) => `${role} ${name}`)).toEqual(
    expected,
  )
})

test('a file input that is invisible can still be given a file', () => {
  const { nodes } = read('html', '<body><input id="scan" type="file" style="visibility: hidden"></body>')
  expect(nodes).toMatchObject([{ control: 'file', ref: '#scan' }])
})

test("a label's words lead to the label, unless they are a link's", () => {
  const view = read('html', '<body><label id="four"><span>4 stars</span><a id="help" href="/">Help</a></label></body>')
  expect(view.all({ role: 'text' }).map(({ ref }) => ref)).toEqual(['#four', '#help'])
})

test("a grid's row is known by its number, and not by its place", () => {
  const view = read('html', '<body><div role="row" aria-rowindex="48">Oslo</div></body>')
  expect(view.get({ name: 'Oslo' }).ref).toBe('div[aria-rowindex="48"]')
})

test('the words on a drawn shape lead to the shape, unless others share its group', () => {
  const shapes = '<g id="pump"><rect></rect><g><text>Pump</text></g></g><text id="title">Plan</text>'
  const view = read('html', `<body><svg><g><rect></rect>${shapes}</g></svg></body>`)
  expect(view.all({ role: 'text' }).map(({ ref }) => ref)).toEqual(['#pump > rect:nth-of-type(1)', '#title'])
})

test('a tab that is made of a link leads to the link', () => {
  const view = read('html', '<body><li role="tab" id="outer"><a id="inner" role="presentation">Two</a></li></body>')
  expect(view.get({ role: 'tab', name: 'Two' }).ref).toBe('#inner')
})

test.for([
  ['<p><div>Go</div></p><script>"<p>"</script>', 'body > p:nth-of-type(1) > div:nth-of-type(1)'],
  ['<p>Wait<div>Go</div>', 'body > div:nth-of-type(1)'],
  ['<x-a><template shadowrootmode="open"><p>Go</p></template></x-a>', 'body > x-a:nth-of-type(1) >>> p:nth-of-type(1)'],
])('a paragraph holds what the markup puts in it: %s', ([html, ref]) => {
  expect(read('html', `<body>${html}</body>`).get({ name: 'Go' }).ref).toBe(ref)
})
