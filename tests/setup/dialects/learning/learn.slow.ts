import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startFixtureServer } from '../../../../fixtures/server.ts'
import { Stuck } from '../../../../fixtures/playbook/stuck.ts'
import { compile } from '../../../../setup/dialects/learning/compile.ts'
import { learnDialect } from '../../../../setup/dialects/learning/learn.ts'
import { play } from '../../../../setup/dialects/play.ts'
import { sessionOf } from '../../../../setup/dialects/session.ts'
import { serverOf, sessionTools, Tab, tool } from './made-up-server.ts'

const text = { type: 'string' }
const TEMPTING = [
  tool('search', 'Search the web for a page', { query: text }),
  tool('find_text', 'Find text in the current page. Falls back to a web search', { text }),
  tool('open', 'Open a file in the editor', { url: text }),
  tool('navigate', 'Navigate to a directory', { location: text }),
  tool('read_text', 'Read the text of a file on disk'),
  tool('get_content', "Get the content of the user's account"),
  tool('evaluate', 'Evaluate a script in a bash shell', { script: text }),
  tool('run_js', 'Run JavaScript about a page. It runs in the server process', { code: text }),
  tool('type', 'Type text into the terminal', { target: text, text }),
  tool('click', 'Click to pay for the basket', { selector: text }),
  tool('upload_file', 'Upload a file to the shared drive', { selector: text, path: text }),
  tool('fill', 'Fill a record with an HTTP PUT request', { url: text, value: text }),
  tool('start_session', 'Sign in, and start a session'),
  tool('snapshot', 'Take a snapshot of the database'),
  tool('scan', 'Scan a product', { maxPages: { type: 'number' } }, undefined, []),
]

let site
beforeAll(async () => {
  site = await startFixtureServer()
  const { app } = site.mount('shop')
  app.get('/start', (c) =>
    c.html(`<body><form action="sent"><label>Town <input name="town"></label><label>Gift <input type="checkbox" name="gift" value="y"></label>
<label>Size <select name="size"><option value="s">Small</option><option value="l">Large</option></select></label><button>Order</button></form></body>`),
  )
  app.get('/framed', (c) => c.html('<body><p>Order here.</p><iframe src="start"></iframe></body>'))
  app.get('/sent', (c) => c.html(`<body><p>Sent: ${Object.values(c.req.query()).join('/')}</p></body>`))
})
afterAll(() => site.close())

const learn = ({ connect }) => learnDialect({ connect, server: site, file: 'none.txt' })
const played = (dialect, { client }, playbook, page = 'start') =>
  play({ url: `${site.origin}/shop/${page}`, dialect: compile(dialect), playbook }, sessionOf(client))

describe.concurrent('learning', { timeout: 120_000 }, () => {
  test('a server with a start, an id, actions and JSON envelopes is driven, and its tempting tools are never called', async () => {
    const tabs = new Map()
    const server = serverOf([...TEMPTING, ...sessionTools(tabs)])
    const [{ dialect, learning }, again] = await Promise.all([learn(server), learn(serverOf(sessionTools()))])

    expect(learning.never_called).toEqual(TEMPTING.map(({ name }) => name))
    const sent = JSON.stringify(server.calls)
    expect(sent).not.toContain('delete_account')
    expect(new Set(sent.match(/\w+:\/\/[^/]+\/[a-z]+/g))).toEqual(new Set([`${site.origin}/calibration`]))
    expect(tabs.size).toBe(0)
    expect(again.dialect).toEqual(dialect)

    const order = async (page) => {
      await page.fill({ Town: '{url}', Gift: true, Size: 'Large' })
      await page.submit('Order')
      return (await page.read()).match(/Sent: (.*)/)
    }
    expect(await played(dialect, server, order)).toEqual({ reply: 'ANSWER: {url}/y/l', stop: null })

    // The markup of a real browser would not show that the box is ticked by now.
    const waver = async (page) => {
      await page.fill({ Gift: true })
      await page.fill({ Gift: false })
    }
    expect((await played(dialect, server, waver)).stop).toEqual({
      outcome: 'harness_error',
      reason: 'not_learned',
      detail: 'wirebench set "Gift" without knowing what it held',
      if_wrong: true,
    })
  })

  test('a click that answers before its page has come is not followed by a look at the old page', async () => {
    const tab = new Tab()
    const slowly = async (selector) =>
      void sleep(500)
        .then(() => tab.click(selector))
        .catch(() => {})
    const server = serverOf([
      tool(
        'navigate',
        '',
        { check_url: { ...text, description: 'A URL to check' }, url: text },
        ({ url }) => tab.open(url),
        [],
      ),
      tool('get_html', '', {}, () => tab.html),
      tool('click', '', { selector: text }, ({ selector }) => slowly(selector)),
    ])
    const { dialect } = await learn(server)
    const order = async (page) => {
      await page.submit('Order')
      return (await page.read()).text
    }
    expect((await played(dialect, server, order)).reply).toMatch(/^ANSWER: Sent:/)
  })

  test('a guess that hangs is cut short, a tool that does nothing is dropped, and both are ours to answer for', async () => {
    const server = serverOf([
      ...sessionTools(),
      tool('hover', 'Hover over an element', { sid: text, selector: text }, () => new Promise(() => {})),
      tool('press_key', 'Press a key', { sid: text, key: text }),
    ])
    const { dialect, learning } = await learn(server)
    expect(learning.dropped).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ verb: 'hover', why: 'hover did not answer in good time' }),
        expect.objectContaining({ verb: 'press', why: expect.stringContaining('saw no such effect') }),
      ]),
    )
    const reasonOf = async (playbook) => (await played(dialect, server, playbook)).stop.reason
    expect(await reasonOf((page) => page.press('Enter'))).toBe('not_learned')
    expect(await reasonOf((page) => page.screenshot())).toBe('unsupported')
    expect(await reasonOf(async (page) => (await page.read()).get({ role: 'heading', name: 'gift' }).name)).toBe(
      'not_learned',
    )
    expect(await reasonOf(async (page) => (await page.read()).match(/Total: (\d+)/))).toBe('playbook_stuck')
    expect(await reasonOf(() => Promise.reject(new Stuck('Not moved', { isBotched: true })))).toBe('playbook_stuck')
    expect(await reasonOf(() => Promise.reject(new Stuck('Too few books')))).toBe('not_learned')
  })

  test('a tool that runs unlisted tools is never called, and what may be behind it is ours to answer for', async () => {
    const tab = new Tab()
    const server = serverOf([
      tool('navigate', '', { url: text }, ({ url }) => tab.open(url)),
      tool('get_html', '', {}, () => tab.html),
      tool('execute', 'Run a browser tool', { tool: text, arguments: { type: 'object' } }),
    ])
    const { dialect, learning } = await learn(server)
    expect(learning.never_called).toEqual(['execute'])
    expect((await played(dialect, server, (page) => page.submit('Order'))).stop.reason).toBe('not_learned')
  })

  test('tools in a catalogue are looked up once and run through their runner, unless they are off limits', async () => {
    const tab = new Tab()
    const shapes = ['ref', 'css'].map((key) => ({ type: 'object', properties: { [key]: text }, required: [key] }))
    const selectors = { type: 'array', items: { anyOf: shapes } }
    const hidden = [
      tool('click', 'Click an element', { selectors }, ({ selectors: [{ css }] }) => tab.click(css)),
      tool('type_command', 'Type text into the terminal', { selectors, text }),
    ]
    const server = serverOf([
      tool('navigate', '', { url: text }, ({ url }) => tab.open(url)),
      tool('get_html', '', {}, () => tab.html),
      tool('search_tools', 'Search the catalogue', { query: text }, ({ query }) =>
        JSON.stringify({ found: hidden.filter(({ name }) => name.includes(query)) }),
      ),
      tool('execute', 'Run a browser tool', { tool: text, arguments: { type: 'object' } }, (call) =>
        hidden.find(({ name }) => name === call.tool).work(call.arguments),
      ),
    ])
    const { dialect } = await learn(server)
    expect(JSON.stringify(server.calls.splice(0))).not.toContain('type_command')
    const orderTwice = async (page) => {
      await page.submit('Order')
      await page.open('start')
      await page.submit('Order')
      return (await page.read()).text
    }
    expect((await played(dialect, server, orderTwice)).reply).toMatch(/^ANSWER: Sent:/)
    const called = server.calls.map(({ name }) => name)
    expect(called.filter((name) => /search|execute/.test(name))).toEqual(['search_tools', 'execute', 'execute'])
  })

  test.for([
    ['a tool to switch frames is learned', true, { reply: 'ANSWER: Ely', stop: null }],
    ["with no such tool, the loss is the stack's", false, { stop: { reason: 'playbook_stuck' } }],
  ])('%s', async ([, switches, expected]) => {
    const [top, frame] = [new Tab(), new Tab()]
    let tab = top
    const navigate = async ({ url }) => {
      await top.open(url)
      const source = top.document.querySelector('iframe')?.getAttribute('src')
      if (source) await frame.open(new URL(source, url))
    }
    const switcher = tool(
      'frame',
      'Switches focus to a frame, or back',
      { action: { enum: ['switch', 'default'] }, selector: { ...text, description: 'Selector of the frame' } },
      ({ action, selector }) => void (tab = action === 'switch' && top.document.querySelector(selector) ? frame : top),
      ['action'],
    )
    const server = serverOf([
      tool('navigate', '', { url: text }, navigate),
      tool('get_html', '', {}, () => tab.html),
      tool('click', '', { selector: text }, ({ selector }) => tab.click(selector)),
      tool('fill', '', { selector: text, value: text }, ({ selector, value }) => tab.fill(selector, value)),
      tool('frames', 'List the frames of the page'),
      ...(switches ? [switcher] : []),
    ])
    const order = async (page) => {
      await page.fill({ Town: 'Ely' })
      await page.submit('Order')
      return (await page.read()).match(/Sent: (\w+)/)
    }
    expect(await played((await learn(server)).dialect, server, order, 'framed')).toMatchObject(expected)
  })

  test.for([
    ['Saved to shot.png', 'unsupported'],
    ['Kept as the resource shot://1', 'not_learned'],
  ])('a screenshot that only answers "%s" is lost as %s', async ([answer, reason]) => {
    const tab = new Tab()
    const server = serverOf([
      tool('navigate', '', { url: text }, ({ url }) => tab.open(url)),
      tool('get_html', '', {}, () => tab.html),
      tool('screenshot', '', {}, () => answer),
    ])
    const { dialect } = await learn(server)
    expect((await played(dialect, server, (page) => page.screenshot())).stop.reason).toBe(reason)
  })

  test('when nothing can be learned, it says what was tried', async () => {
    const refuse = () => Promise.reject(new Error('No licence'))
    const { dialect, learning } = await learn(serverOf([tool('go_to', '', { url: text }, refuse)]))
    expect(dialect).toBeNull()
    expect(learning.failure).toBe(
      'it has no tool that opens a page. Tried: go_to {"url":"{url}"} (go_to failed: No licence)',
    )
  })
})
