import { expect } from 'vitest'
import { selectStacks } from '../../../setup/config/stack-selection.ts'
import { test } from '../../support/workspace.ts'

const select = async (workspace, AGENTIC_STACKS) => selectStacks(await workspace.settings({ AGENTIC_STACKS }))

test('a release of a stack can be put on a browser, and a build suffix is no browser', async ({ workspace }) => {
  const [attached, built] = await select(workspace, 'playwright@0.0.79+lightpanda,playwright@1.0.0+7')
  expect(attached).toMatchObject({ id: 'playwright@0.0.79+lightpanda', package: '@playwright/mcp@0.0.79' })
  expect([attached.engine, built.engine]).toEqual([expect.any(Function), undefined])
})

test.for([
  ['playwright+lightpand', /"lightpand".*lightpanda/s],
  ['selenium+lightpanda', /selenium takes no CDP address/],
])('%s is refused', async ([name, message], { workspace }) => {
  await expect(select(workspace, name)).rejects.toThrow(message)
})
