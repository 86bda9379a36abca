import { appendFileSync, readdirSync } from 'node:fs'
import { expect } from 'vitest'
import { paperStack, runsOf } from '../support/stacks.ts'
import { test } from '../support/workspace.ts'

test('a damaged cell fails verification until it is measured again, and is still named then', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack()] })
  const env = { AGENTIC_STACKS: 'paper', AGENTIC_TASKS: 'book-upc-table' }
  const damageLast = () => {
    const [{ evidence }] = runsOf(JSON.parse(workspace.read('output/agentic.json')))
    appendFileSync(workspace.path(`output/${evidence}/seal.json`), '!')
    return evidence
  }
  await workspace.suite('agentic', env, { report: true })
  const first = damageLast()
  expect((await workspace.verify()).verified).toBe(false)

  await workspace.suite('agentic', { ...env, WIREBENCH_RESUME: '1' }, { report: true })
  expect(await workspace.verify()).toEqual({
    verified: true,
    all: expect.stringContaining(`only the last attempt counts:\n    ${first}/seal.json cannot be read`),
  })
  damageLast()
  expect((await workspace.verify()).verified).toBe(false)
})

test('verify removes its temporary files when it is done, and not only at exit', async ({ workspace }) => {
  workspace.config({ stacks: [paperStack()] })
  await workspace.suite('agentic', { AGENTIC_STACKS: 'paper', AGENTIC_TASKS: 'book-upc-table' }, { report: true })
  const before = readdirSync(workspace.tmp)

  expect((await workspace.command(['verify'])).exitCode).toBe(0)
  expect(readdirSync(workspace.tmp)).toEqual(before)
})
