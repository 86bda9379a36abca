import { expect, test } from 'vitest'
import { compile } from '../../../../setup/dialects/learning/compile.ts'
import { play } from '../../../../setup/dialects/play.ts'

const step = (tool) => ({ tool, args: {} })

test.for([
  ['<guest-card></guest-card>', { tree: step('tree') }, 'not_learned'],
  ['<guest-card size="2"></guest-card>', { tree: step('tree') }, 'not_learned'],
  ['<guest-card></guest-card>', {}, 'playbook_stuck'],
  ['<guest-card>Closed</guest-card>', { tree: step('tree') }, 'playbook_stuck'],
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
    const session = { tools: [], call: async () => ({ text: `<body><h1>Lecture</h1>${html}</body>`, images: [] }) }
    expect((await play({ url: 'http://localhost/', playbook, dialect }, session)).stop.reason).toBe(reason)
  },
)
