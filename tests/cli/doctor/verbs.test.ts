import { expect, onTestFinished } from 'vitest'
import { tryVerbs } from '../../../cli/doctor/verbs.ts'
import { startFixtureServer } from '../../../fixtures/server.ts'
import { plannedStack } from '../../../setup/config/planned-stacks.ts'
import { Unsupported } from '../../../setup/dialects/session.ts'
import { ROOT, test } from '../../support/workspace.ts'

test('an upload gets its file as in a run, and a fill that cannot select is not called missing', async ({
  workspace,
}) => {
  const entry = {
    id: 'odd',
    command: process.execPath,
    args: [`${ROOT}/tests/setup/stacks/odd-server.mjs`, 'stdio'],
    env: { TOOL: 'upload' },
  }
  workspace.write('wirebench.config.mjs', `export default ${JSON.stringify({ stacks: [entry] })}`)
  const settings = await workspace.settings({ AGENTIC_STACKS: 'odd' })
  const server = await startFixtureServer()
  onTestFinished(() => server.close())
  const nodes = [
    { role: 'text', name: 'A heron stands by the weir.', depth: 0 },
    { role: 'button', name: 'Go', depth: 0, ref: 'go' },
    { role: 'textbox', name: 'Name', depth: 0, ref: 'name' },
    { role: 'combobox', name: 'Size', depth: 0, ref: 'size' },
    { role: 'checkbox', name: 'Gift', depth: 0, ref: 'gift' },
  ]
  const verbs = (session) => ({
    async open() {},
    read: async () => ({ nodes }),
    fill: () => Promise.reject(new Unsupported('the stack has no way to select')),
    async upload(_, filePath) {
      const { text } = await session.call('upload', { filePath })
      await fetch(`${server.origin}/doctor/tell?${text}`)
    },
  })
  const driving = { dialect: { id: 'odd', tools: [], verbs }, byFullPath: true }
  const { working, broken, missing, limited } = await tryVerbs(
    await plannedStack('odd', settings),
    driving,
    server,
    settings,
  )
  expect({ working, broken }).toEqual({ working: ['read', 'upload'], broken: [] })
  expect(limited).toEqual([{ verb: 'fill', problem: 'the stack has no way to select' }])
  expect(missing).not.toContain('fill')
})
