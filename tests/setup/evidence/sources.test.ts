import { globSync, writeFileSync } from 'node:fs'
import { expect, vi } from 'vitest'
import { exportsOf, hashCode } from '../../../setup/evidence/code-hash.ts'
import { keepWhileUnchanged } from '../../../setup/evidence/sources.ts'
import { test } from '../../support/workspace.ts'

test('a kept hash stands until a file that it reached changes, or what was kept is damaged', ({ workspace }) => {
  const file = workspace.write('task.ts', "import { label } from './label.ts'\nexport default () => label")
  workspace.write('label.ts', "export const label = 'UPC'")
  const work = vi.fn(() => hashCode(exportsOf(file)))
  const hash = () => keepWhileUnchanged(workspace.path('kept'), 'task', work)

  const first = hash()
  workspace.write('unrelated.ts', '')
  expect([hash(), work.mock.calls.length]).toEqual([first, 1])

  workspace.write('label.ts', "export const label = 'ISBN'")
  const second = hash()
  expect(second).not.toBe(first)

  writeFileSync(globSync(workspace.path('kept/*'))[0], '{"value":"')
  expect(hash()).toBe(second)

  workspace.remove('label.ts')
  expect(hash()).not.toBe(second)
})
