import { expect } from 'vitest'
import { test } from '../../support/workspace.ts'
import { startOwlStandIn } from '../browsers/owl-stand-in.ts'

test('with Owl configured, every suite learns what it can and the run is valid', async ({
  workspace,
  onTestFinished,
}) => {
  const owl = await startOwlStandIn(await workspace.settings())
  onTestFinished(() => owl.close())
  const flags = '--stacks owl --browsers owl --tasks book-upc-table --iterations 1 --levels 1 --groups synthetic'
  const { exitCode, all } = await workspace.wirebench(['all', ...flags.split(' ')], {
    ...owl.env,
    OWL_MCP_URL: `${owl.env.OWL_BROWSER_URL}/api/mcp`,
  })
  expect(exitCode, all).toBe(0)
  for (const file of ['agentic.json', 'fidelity.json'])
    expect(workspace.json(`output/${file}`).stacks).toMatchObject([{ skipped: false, dialect_origin: 'learned' }])
  expect(owl.openContexts()).toBe(0)
})
