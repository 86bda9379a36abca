import { expect, test } from 'vitest'
import { duration } from '../../reporters/terminal.ts'

test('times of a few minutes can be told apart', () => {
  expect([89, 91, 149, 120, 1300, 6000].map((seconds) => duration(seconds * 1000))).toEqual([
    '89.0 s',
    '1.5 min',
    '2.5 min',
    '2 min',
    '22 min',
    '1 h 40 min',
  ])
})
