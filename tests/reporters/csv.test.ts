import { expect, test } from 'vitest'
import { csv } from '../../reporters/csv.ts'

test.for([
  ['=1+1', "'=1+1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['-2+3', "'-2+3"],
  ['a;=1', '"a;=1"'],
  ['say "a",\nb', '"say ""a"",\nb"'],
  [-2, '-2'],
  [0, '0'],
  [false, 'false'],
  [null, ''],
])('%j is written as %s', ([value, field]) => {
  expect(csv([{ id: 1, value }])).toBe(`id,value\n1,${field}\n`)
})
