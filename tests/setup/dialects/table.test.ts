import { expect, test } from 'vitest'
import { playwright } from '../../../setup/dialects/playwright.ts'
import { dialectOf } from '../../../setup/dialects/table.ts'

const probe = { id: 'fork', dialect: playwright.id, tools_catalog: playwright.tools.map((name) => ({ name })) }
const given = (...dialects) => ({ config: { dialects } })

test("a cell is driven by the probe's dialect, though another matches the tools first", () => {
  expect(dialectOf(probe, given({ ...playwright, id: 'own' }))).toBe(playwright)
  expect(dialectOf({ ...probe, dialect: null }, given())).toBeUndefined()
})

test('a dialect of the same id for other tools is not taken for it', () => {
  expect(dialectOf(probe, given({ ...playwright, tools: ['other'] }))).toBe(playwright)
})

test('a dialect that has left the config is named', () => {
  expect(() => dialectOf({ ...probe, dialect: 'own' }, given())).toThrow(
    'dialect own, which is no longer in the config',
  )
})
