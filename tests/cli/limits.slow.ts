import { expect } from 'vitest'
import { withPeak } from '../support/peak-memory.ts'
import { test } from '../support/workspace.ts'

const hermes = (count) =>
  Array.from({ length: count }, (_, n) => `t${n}:\n  prompt: What is it?\n  oracle_any: ["${n}"]\n`).join('')

test.for([
  ['too many runs', hermes(1), 10_000_000, /the limit is 1000/],
  ['too many cells', hermes(20_000), 1000, /more than the 500,000 cells/],
  ['a file that is too large', '#'.repeat(9e6), 1, /has 9000000 bytes/],
  ['4 MB of brackets', '['.repeat(4e6), 1, /:1: is nested more than 64/],
  ['deep nesting after 50,000 tasks', `${hermes(50_000)}z: ${'['.repeat(99)}`, 1, /:150001: is nested more than 64/],
])('the command refuses %s within 300 MB', async ([, text, runs, message], { workspace }) => {
  const args = ['agentic', '--dry-run', '--runs', String(runs), '--tasks-file', workspace.write('tasks.yaml', text)]
  const { all, exitCode, megabytes, cpuSeconds } = await withPeak(workspace, args)
  expect([exitCode, all]).toEqual([2, expect.stringMatching(message)])
  expect(megabytes).toBeLessThan(300)
  // Twice the two seconds that it may take, for a slow machine.
  expect(cpuSeconds).toBeLessThan(4)
})
