import { expect, test } from 'vitest'
import { fillIn } from '../../../../setup/dialects/learning/slots.ts'

test('slots are filled once, with their types, and those that have no value yet are left', () => {
  const args = { page: '{handle:number}', at: ['{target:number}'], code: '() => {script}' }
  expect(fillIn(args, { target: '7', script: '{target}' })).toEqual({
    page: '{handle:number}',
    at: [7],
    code: '() => {target}',
  })
})
