import { describe } from 'vitest'
import { probes, stacks, test } from './test.ts'

// A test is red when its probe could not be carried out. What a probe finds is data, however bad for the stack.

test.runIf(stacks.length > 0)('reference', async ({ expect, reference }) => {
  expect((await reference()).error).toBeNull()
})

describe.for(stacks)('%s', (stack) => {
  test.for(probes)('$id', async (probe, { expect, findingsOf }) => {
    expect((await findingsOf(stack, probe)).error).toBeNull()
  })
})
