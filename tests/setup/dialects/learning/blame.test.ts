import { expect, test } from 'vitest'
import { attempt } from '../../../../fixtures/playbook/attempt.ts'
import { Stuck } from '../../../../fixtures/playbook/stuck.ts'
import { Blame } from '../../../../setup/dialects/learning/blame.ts'
import { compile } from '../../../../setup/dialects/learning/compile.ts'
import { play } from '../../../../setup/dialects/play.ts'
import { ToolFailure } from '../../../../setup/dialects/session.ts'

const step = (tool) => ({ tool, args: {} })

test.for([
  ['<body><guest-card></guest-card></body>', { tree: step('tree') }, 'not_learned'],
  ['<body><guest-card size="2"></guest-card></body>', { tree: step('tree') }, 'not_learned'],
  ['<body><guest-card></guest-card></body>', {}, 'playbook_stuck'],
  ['<body><guest-card>Closed</guest-card></body>', { tree: step('tree') }, 'playbook_stuck'],
  ['<body><guest-card data-sealed></guest-card></body>', { tree: step('tree') }, 'playbook_stuck'],
])(
  'text that is not in %s, on a server whose other looks are %j, is lost as %s',
  async ([html, otherReads, reason]) => {
    const dialect = compile({
      start: [],
      address: 'css',
      looks: { read: { step: step('html'), reader: 'html' } },
      otherReads,
      moves: { open: { steps: [step('go')] } },
      unlearned: [],
    })
    const playbook = async (page) => (await page.read()).match(/Guests: (\d+)/)
    const session = {
      tools: [],
      call: async () => ({ text: html, images: [] }),
    }
    expect((await play({ url: 'http://localhost/', playbook, dialect }, session)).stop.reason).toBe(reason)
  },
)

test.for([
  ['locator resolved to hidden <input hidden="" type="file"/>', false],
  ['locator resolved to hidden <button>Send</button>', true],
])('a call on our selector that fails with "%s" is ours: %s', ([text, isOurs]) => {
  const blame = new Blame({ start: [], address: 'css', moves: {} }, {})
  expect(blame.isOurs(new ToolFailure('upload', text))).toBe(isOurs)
})

async function stopOf(playbook, { html = '', refuses, description }) {
  const moves = ['open', 'click', 'drag', 'upload', 'press'].map((move) => [move, { steps: [step(move)] }])
  const looks = { read: { step: step('html'), reader: 'html' } }
  const dialect = compile({ start: [], address: 'css', looks, otherReads: {}, moves: Object.fromEntries(moves) })
  const pages = [html].flat()
  const session = {
    tools: [{ name: 'press', description }],
    async call(tool) {
      if (tool === refuses) throw new ToolFailure(tool, 'No')
      if (tool === 'click' && pages.length > 1) pages.shift()
      return { text: `<body>${pages[0]}</body>`, images: [] }
    },
  }
  return (await play({ url: 'http://localhost/', playbook, dialect }, session)).stop
}

test.for([
  ['Control+a', 'Presses a key, such as Enter', 'playbook_stuck'],
  ['Control+a', 'Presses a key, such as ctrl+c', 'not_learned'],
  ['Backspace', 'Presses a key, such as Enter', 'not_learned'],
])('%s, refused by a tool that "%s", is lost as %s', async ([key, description, reason]) => {
  expect(await stopOf((page) => page.press(key), { refuses: 'press', description })).toMatchObject({ reason })
})

test.for([
  ['drag', undefined, 'playbook_stuck'],
  ['drag', 'drag', 'not_learned'],
  ['click', undefined, 'not_learned'],
])('a %s with no effect, where the server refuses %s, is lost as %s', async ([verb, refuses, reason]) => {
  const playbook = async (page) => {
    await attempt(page[verb]('Card', 'Done'))
    throw new Stuck('nothing moved')
  }
  const html = '<button>Card</button><button>Done</button>'
  expect(await stopOf(playbook, { html, refuses })).toMatchObject({ reason })
})

test.for([
  ['click', '<button>Add</button><button>Add</button>', true],
  ['click', '<button>Add</button><button>Drop</button>', undefined],
  ['upload', '<button>Add</button>', true],
  ['upload', '<button>Add</button><input type="file" hidden>', undefined],
])('a wrong result after a %s in %s is ours: %s', async ([verb, html, isOurs]) => {
  expect((await stopOf((page) => page[verb]('Add', 'a.txt'), { html }))?.if_wrong).toBe(isOurs)
})

test.for([
  ['<button>Bergen</button><button>Oslo</button>', true],
  ['<button>Oslo</button><button>Bergen</button>', undefined],
])('a wrong result after a click by place, when the page is then %s, is ours: %s', async ([after, isOurs]) => {
  const playbook = (page) => page.click('Oslo').then(() => page.read())
  expect((await stopOf(playbook, { html: ['<button>Oslo</button>', after] }))?.if_wrong).toBe(isOurs)
})
