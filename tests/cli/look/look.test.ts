import { expect, test } from 'vitest'
import { addressOf } from '../../../cli/look/look.ts'

test.for([
  ['localhost:3000', 'http://localhost:3000/'],
  ['127.0.0.1/a?b', 'http://127.0.0.1/a?b'],
  ['app:8080/a', 'http://app:8080/a'],
  ['shop.example/a.html', 'https://shop.example/a.html'],
])('%s is taken for %s', ([given, url]) => {
  expect(addressOf(given)).toBe(url)
})

test.for(['./page.html', '../page.html', 'page.html', '/orders', 'C:\\page.html', 'file:///page.html', '3000', ''])(
  '"%s" is refused',
  (given) => {
    expect(() => addressOf(given)).toThrow('is not a web address')
  },
)
