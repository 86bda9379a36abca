import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { eachBlock } from '../../../specs/run/each-block.ts'

test.for([
  [1, 'a b c', '+0 -0 +1 -1 +2 -2'],
  [2, 'a b c', '+0 +1 -0 +2 -1 -2'],
  [3, 'a a b', '+0 +2 -0 +1 -2 -1'],
])('with %i jobs, blocks that occupy %s run as %s', async ([jobs, occupied, expected]) => {
  const events = []
  const blocks = occupied.split(' ').map((occupies, id) => [{ id, occupies }])
  await eachBlock(blocks, jobs, async ([{ id }]) => {
    events.push(`+${id}`)
    await setImmediate()
    events.push(`-${id}`)
  })
  expect(events.join(' ')).toBe(expected)
})
