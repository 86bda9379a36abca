import { expect, test } from 'vitest'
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
