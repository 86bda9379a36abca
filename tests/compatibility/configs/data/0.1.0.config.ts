// A user's config for wirebench 0.1.0. It is never edited: every release must run it, and type-check it, as it is.
import { defineConfig, defineDialect, parseAriaSnapshot } from 'wirebench'

const app = process.env.APP_URL

const kiosk = defineDialect({
  id: 'kiosk',
  tools: ['kiosk_go', 'kiosk_screen'],
  verbs: (session) => ({
    open: async (url) => void (await session.call('kiosk_go', { address: url })),
    async read() {
      const { text } = await session.call('kiosk_screen', {})
      return { nodes: parseAriaSnapshot(text).map((node) => ({ ...node, ref: node.name })) }
    },
    fillByLabel: async (values) => void (await session.call('kiosk_answer', { answers: values })),
    submit: async (button) => void (await session.call('kiosk_finish', { caption: button })),
  }),
})

export default defineConfig({
  settings: { stacks: ['leased'], seed: 7, maxTurns: 12, iterations: 3, browsers: ['playwright'] },
  stacks: [
    {
      id: 'leased',
      command: 'node',
      args: ['server.mjs'],
      async setUp() {
        const lease = await (await fetch(`${app}/lease`)).text()
        return { env: { LEASE: lease }, tearDown: () => fetch(`${app}/release`) }
      },
    },
  ],
  dialects: [kiosk],
  tasks: [
    {
      id: 'cancel-order',
      url: '${APP_URL}/order',
      prompt: 'Cancel this order as ordered twice, and report its new status.',
      expect: { text: 'Cancelled' },
      reset: () => fetch(`${app}/reset`),
      async check() {
        const reason = await (await fetch(`${app}/reason`)).text()
        return reason === 'Ordered twice' || `the reason is "${reason}"`
      },
      async playbook(page) {
        await page.fill({ Reason: 'Ordered twice' })
        await page.submit('Cancel order')
        return (await page.read()).match(/Status: (\w+)/)
      },
    },
  ],
})
